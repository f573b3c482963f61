// Clang keeps a statement with an unknown name only if it may look for a typo. These keep that
// search from costing more than the parse.
#pragma once

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/MultiplexExternalSemaSource.h>
#include <clang/Sema/SemaConsumer.h>

namespace kernlint::cpp {

/// Each search would read every identifier of the precompiled header. This offers it none.
class UnlistedIdentifiers final : public clang::IdentifierInfoLookup {
public:
  explicit UnlistedIdentifiers(IdentifierInfoLookup& precompiled) : precompiled_(precompiled) {}
  clang::IdentifierInfo* get(llvm::StringRef name) override { return precompiled_.get(name); }

private:
  IdentifierInfoLookup& precompiled_;
};

/// Likewise, a half-typed `std::ma` would load every declaration of `std`.
class UnlistedMembers final : public clang::MultiplexExternalSemaSource {
public:
  explicit UnlistedMembers(ExternalSemaSource* precompiled)
      : MultiplexExternalSemaSource(precompiled, new ExternalSemaSource) {}
  void completeVisibleDeclsMap(const clang::DeclContext* /*scope*/) override {}
};

/// Each search reads all of the user's names too. So after a few hundred, there are no more outside
/// functions and classes, nor in a function that can hold neither device code nor a launch.
class TypoLimiter final : public clang::SemaConsumer {
public:
  explicit TypoLimiter(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}
  void InitializeSema(clang::Sema& sema) override;
  void note_error();
  /// It is only told that a body follows. One is skipped if all consumers give true.
  bool shouldSkipFunctionBody(clang::Decl* declaration) override;

private:
  bool has_macro_or_launch(clang::SourceLocation name) const;

  clang::Preprocessor& preprocessor_;
  const clang::Sema* sema_ = nullptr;
};

} // namespace kernlint::cpp
