#include "analyzer/python/evaluator/names.h"

#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/library.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/python/names/settings.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

struct TreesByFile : std::unordered_map<const SourceFile*, const ast::Module*> {};

} // namespace

const ast::Module& tree_at(Context& cx, Span place) {
  const ast::Module*& tree = state_of<TreesByFile>(cx)[place.file];
  if (!tree)
    tree = cx.project.parsed(place.file->path()).tree.get();
  return *tree;
}

const Bindings& bindings_at(Context& cx, Span place) { return bindings_of(tree_at(cx, place)); }

std::string imported_name(Context& cx, const ast::Expr& expr) {
  const std::string written = bindings_at(cx, expr.span).qualified_name(expr);
  std::string name;
  // An alias may stand for any module on the way.
  for (std::size_t begin = 0; begin < written.size();) {
    const std::size_t end = std::min(written.find('.', begin + 1), written.size());
    name += written.substr(begin, end - begin);
    const auto alias = cx.settings->aliases.find(name);
    name = std::string(
        cx.library.canonical(alias == cx.settings->aliases.end() ? name : alias->second));
    begin = end;
  }
  return name;
}

std::string member_name(Context& cx, const ast::Expr& expr) {
  const auto* member = expr.as<ast::Attribute>();
  return std::string(member ? member->name
                            : last_part(bindings_at(cx, expr.span).qualified_name(expr)));
}

Value global_value(Context& cx, const ast::Expr& expr) {
  const ast::Expr* root = &expr;
  while (const auto* member = root->as<ast::Attribute>())
    root = member->object;
  const auto* name = root->as<ast::Name>();
  Value value;
  if (name && bindings_at(cx, expr.span).is_global(name->id, expr.span)) {
    const llvm::SaveAndRestore muted(cx.muted, true);
    const llvm::SaveAndRestore steps(cx.steps);
    keeping_path(cx, [&] { value = evaluate(cx, expr); });
  }
  return value;
}

} // namespace kernlint::python
