#include "analyzer/cpp/worker/typos.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Sema/Sema.h>

namespace kernlint::cpp {

constexpr unsigned max_searches = 200;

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
