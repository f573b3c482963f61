// A file that instantiates a few of CUTLASS's kernels would take Clang a minute, for more code than
// an evaluation can follow. This gives the instantiation of a file's templates a budget.
#pragma once

#include <clang/Sema/TemplateInstCallback.h>

namespace kernlint::cpp {

/// Once the budget is spent, the functions that still wait for their instantiation get no body.
class InstanceLimiter final : public clang::TemplateInstantiationCallback {
public:
  explicit InstanceLimiter(clang::Sema& sema) : sema_(sema) {}

  /// Where the first function that got no body was asked for, if there is one.
  clang::SourceLocation first_dropped;

private:
  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}
  void atTemplateBegin(const clang::Sema& /*sema*/,
                       const clang::Sema::CodeSynthesisContext& /*context*/) override {
    ++steps_;
  }
  void atTemplateEnd(const clang::Sema& /*sema*/,
                     const clang::Sema::CodeSynthesisContext& /*context*/) override;

  clang::Sema& sema_;
  std::size_t steps_ = 0;
};

} // namespace kernlint::cpp
