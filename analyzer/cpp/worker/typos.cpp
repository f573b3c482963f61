#include "analyzer/cpp/worker/typos.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Sema/Sema.h>

namespace kernlint::cpp {

namespace {

constexpr unsigned max_searches = 200;

/// Clang has no setting for this, and only an explicit instantiation may name a private member.
void note_failed_search(clang::Sema& sema, const clang::DeclarationNameInfo& name);
template <auto failures>
struct FailureAccess {
  friend void note_failed_search(clang::Sema& sema, const clang::DeclarationNameInfo& name) {
    (sema.*failures)[name.getName().getAsIdentifierInfo()].insert(name.getLoc());
  }
};
template struct FailureAccess<&clang::Sema::TypoCorrectionFailures>;

/// Only the search that Clang puts off to the end of an expression keeps a statement. Before any
/// other, it asks this source, which makes that search fail at once in a file with many errors.
class ImmediateSearchRefuser final : public clang::ExternalSemaSource {
public:
  explicit ImmediateSearchRefuser(clang::Sema& sema) : sema_(sema) {}
  clang::TypoCorrection CorrectTypo(const clang::DeclarationNameInfo& name, int /*kind*/,
                                    clang::Scope* /*scope*/, clang::CXXScopeSpec* /*qualifier*/,
                                    clang::CorrectionCandidateCallback& /*filter*/,
                                    clang::DeclContext* /*owner*/, bool /*is_entering*/,
                                    const clang::ObjCObjectPointerType* /*object*/) override {
    constexpr unsigned many_errors = 20;
    if (sema_.getDiagnostics().getNumErrors() >= many_errors)
      note_failed_search(sema_, name);
    return {};
  }

private:
  clang::Sema& sema_;
};

} // namespace

void TypoLimiter::InitializeSema(clang::Sema& sema) {
  sema_ = &sema;
  sema.addExternalSource(new ImmediateSearchRefuser(sema));
}

void TypoLimiter::note_error() {
  clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
  if (diagnostics.getNumErrors() >= max_searches && sema_ && sema_->CurContext &&
      sema_->CurContext->isFileContext())
    diagnostics.getDiagnosticOptions().SpellCheckingLimit = 1;
}

bool TypoLimiter::shouldSkipFunctionBody(clang::Decl* declaration) {
  clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
  const clang::FunctionDecl* function = declaration->getAsFunction();
  // A body in a class is parsed at the end of the class, under the limit that is set by then.
  const bool is_limited = diagnostics.getNumErrors() >= max_searches && function &&
                          !function->getLexicalDeclContext()->isRecord() &&
                          !function->hasAttr<clang::AnnotateAttr>() &&
                          !has_macro_or_launch(function->getLocation());
  diagnostics.getDiagnosticOptions().SpellCheckingLimit = is_limited ? 1 : 0;
  return true;
}

/// From a function's name to the end of its body. The marks of a device lambda are macros too.
bool TypoLimiter::has_macro_or_launch(clang::SourceLocation name) const {
  if (name.isMacroID())
    return true;
  const clang::SourceManager& sources = preprocessor_.getSourceManager();
  const auto [file, offset] = sources.getDecomposedLoc(name);
  const llvm::StringRef text = sources.getBufferData(file);
  clang::Lexer lexer(sources.getLocForStartOfFile(file), preprocessor_.getLangOpts(), text.begin(),
                     text.begin() + offset, text.end());
  int depth = 0;
  for (clang::Token token; !lexer.LexFromRawLexer(token);) {
    if (token.is(clang::tok::lesslessless) ||
        (token.is(clang::tok::raw_identifier) &&
         preprocessor_.isMacroDefined(token.getRawIdentifier())))
      return true;
    depth += token.is(clang::tok::l_brace) ? 1 : 0;
    if (token.is(clang::tok::r_brace) && --depth == 0)
      break;
  }
  return false;
}

} // namespace kernlint::cpp
