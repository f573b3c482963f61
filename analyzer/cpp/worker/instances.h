// A file that instantiates a few of CUTLASS's kernels would take Clang a minute, for more code than
// an evaluation can follow. This gives the instantiation of a file's templates a budget.
#pragma once

#include <clang/Sema/TemplateInstCallback.h>
#include <functional>

namespace kernlint::cpp {

/// Once the budget is spent, the functions that still wait for their instantiation get no body.
/// What the headers ask for comes first, so it has a budget of its own.
class InstanceLimiter final : public clang::TemplateInstantiationCallback {
public:
  /// `is_own` says whether a place is in the file itself.
  InstanceLimiter(clang::Sema& sema, std::function<bool(clang::SourceLocation)> is_own)
      : sema_(sema), is_own_(std::move(is_own)) {}

  /// Where the first function that got no body was asked for, if there is one.
  clang::SourceLocation first_dropped;

private:
  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}
  void atTemplateBegin(const clang::Sema& /*sema*/,
                       const clang::Sema::CodeSynthesisContext& context) override;
  void atTemplateEnd(const clang::Sema& /*sema*/,
                     const clang::Sema::CodeSynthesisContext& /*context*/) override;

  clang::Sema& sema_;
  std::function<bool(clang::SourceLocation)> is_own_;
  std::size_t own_steps_ = 0;
  std::size_t header_steps_ = 0;
  /// A header has asked for the outermost instantiation that is under way.
  bool is_for_header_ = false;
};

} // namespace kernlint::cpp
