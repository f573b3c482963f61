// How code is written, where the nodes and the types of the tree no longer show it.
#include "analyzer/cpp/worker/exporter.h"

#include <clang/AST/ExprCXX.h>

namespace kernlint::cpp {
namespace {

using llvm::dyn_cast;

/// What the name of a callee stands for. Empty if that may be anything but functions.
std::vector<const clang::FunctionDecl*> overloads_of(const clang::Expr& callee) {
  std::vector<const clang::FunctionDecl*> overloads;
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&callee))
    overloads.push_back(name->getDecl()->getAsFunction());
  if (const auto* lookup = dyn_cast<clang::UnresolvedLookupExpr>(&callee)) {
    for (const clang::NamedDecl* overload : lookup->decls())
      overloads.push_back(overload->getUnderlyingDecl()->getAsFunction());
  }
  return llvm::is_contained(overloads, nullptr) ? decltype(overloads)() : overloads;
}

/// Whether a macro or an `#if` may give this text other items in another build.
bool may_vary(const Exporter& out, Range text) {
  return !text || out.seen.has_macro_in(text) ||
         llvm::any_of(out.tree.inactive, [&](Range code) { return text.contains(code); });
}

/// A model may lack overloads that its framework has, so only the user's and the standard's count.
bool has_sure_parameters(Exporter& out, const clang::FunctionDecl& function, bool is_standard) {
  const Origin origin = out.seen.origin_of(function.getLocation());
  if (function.isInvalidDecl() || function.isVariadic() ||
      llvm::any_of(function.parameters(), std::mem_fn(&clang::Decl::isParameterPack)))
    return false;
  if (origin != Origin::User)
    return is_standard;
  const clang::FunctionTypeLoc type = function.getFunctionTypeLoc();
  const Range list = type ? out.seen.range_of(type.getParensRange()) : Range();
  return !may_vary(out, list) && out.seen.errors_in(list).empty();
}

bool is_named_in_std(const clang::Expr& callee) {
  const auto* lookup = dyn_cast<clang::UnresolvedLookupExpr>(&callee);
  const clang::NestedNameSpecifier* scope =
      lookup ? lookup->getQualifier() : llvm::cast<clang::DeclRefExpr>(callee).getQualifier();
  return scope && scope->getAsNamespace() && scope->getAsNamespace()->isStdNamespace();
}

} // namespace

void note_miscount(Exporter& out, const clang::Expr& call,
                   llvm::ArrayRef<const clang::Expr*> parts) {
  const clang::Expr& callee = *parts.front()->IgnoreParenImpCasts();
  const std::size_t given = parts.size() - 1;
  const Range range = out.seen.range_of(call.getSourceRange());
  // An unknown name may be a macro for several arguments.
  const auto may_be_several = [](const clang::Expr* argument) {
    return argument->containsErrors() || llvm::isa<clang::PackExpansionExpr>(argument) ||
           is_opaque(argument->getType());
  };
  if (may_vary(out, range) || llvm::any_of(parts.drop_front(), may_be_several))
    return;
  const auto distance = [&](std::size_t count) {
    return std::max(count, given) - std::min(count, given);
  };
  std::optional<Miscount> nearest;
  for (const clang::FunctionDecl* function : overloads_of(callee)) {
    const std::size_t taken = std::clamp<std::size_t>(given, function->getMinRequiredArguments(),
                                                      function->getNumParams());
    if (taken == given || !has_sure_parameters(out, *function, is_named_in_std(callee)))
      return;
    if (!nearest || distance(taken) < distance(nearest->taken))
      nearest = {range, qualified_name(*function), given, taken,
                 out.seen.range_of(function->getLocation())};
  }
  if (nearest)
    out.tree.miscounts.push_back(std::move(*nearest));
}

void note_long_argument(Exporter& out, clang::DeclarationName of,
                        llvm::ArrayRef<clang::TemplateArgumentLoc> arguments) {
  if (arguments.empty() ||
      arguments.front().getArgument().getKind() != clang::TemplateArgument::Type)
    return;
  const clang::TypeSourceInfo* written = arguments.front().getTypeSourceInfo();
  const auto type = written
                        ? written->getTypeLoc().getUnqualifiedLoc().getAs<clang::BuiltinTypeLoc>()
                        : clang::BuiltinTypeLoc();
  if (!type || type.getTypePtr()->getKind() != clang::BuiltinType::Long ||
      !type.getBeginLoc().isFileID())
    return;
  if (const Range range = out.seen.range_of(type.getSourceRange()))
    out.tree.long_arguments.push_back({of.getAsString(), range});
}

void note_long_argument(Exporter& out, const clang::ValueDecl& variable) {
  const auto* declarator = dyn_cast<clang::DeclaratorDecl>(&variable);
  const clang::TypeSourceInfo* written = declarator ? declarator->getTypeSourceInfo() : nullptr;
  for (clang::TypeLoc type = written ? written->getTypeLoc() : clang::TypeLoc(); type;
       type = type.getNextTypeLoc()) {
    const auto instance = type.getAs<clang::TemplateSpecializationTypeLoc>();
    const clang::TemplateDecl* pattern =
        instance ? instance.getTypePtr()->getTemplateName().getAsTemplateDecl() : nullptr;
    if (pattern && instance.getNumArgs() > 0)
      note_long_argument(out, pattern->getDeclName(), instance.getArgLoc(0));
  }
}

} // namespace kernlint::cpp
