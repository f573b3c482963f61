#include "analyzer/frameworks/unreached.h"

#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/source/text.h"

namespace kernlint {
namespace {

using namespace python;

void for_each_function(const ast::Block& block,
                       llvm::function_ref<void(const ast::Function&)> visit) {
  ast::walk(block, [&](const ast::Stmt& stmt) {
    if (const auto* type = stmt.as<ast::ClassDef>()) {
      for_each_function(type->body, visit);
    } else if (const auto* definition = stmt.as<ast::FunctionDef>()) {
      visit(*definition->function);
      for_each_function(definition->function->body, visit);
    }
  });
}

} // namespace

std::string imported_name(Context& cx, const ast::Expr& expr) {
  if (const auto* name = expr.as<ast::Name>()) {
    const Cell* cell = find_variable(cx, name->id);
    return std::string(cell ? external_name(cell->value) : "");
  }
  const auto* member = expr.as<ast::Attribute>();
  const std::string parent = member ? imported_name(cx, *member->object) : "";
  return parent.empty() ? "" : std::string(cx.library.canonical(concat(parent, '.', member->name)));
}

void list_unreached_kernels(Context& cx, const ast::Module& tree, std::string_view framework,
                            std::string_view decorators) {
  for_each_function(tree.body, [&](const ast::Function& function) {
    for (const ast::Expr* decorator : function.decorators) {
      const auto* call = decorator->as<ast::Call>();
      if (cx.claimed.contains(&function) ||
          !is_one_of(imported_name(cx, call ? *call->callee : *decorator), decorators))
        continue;
      record_skipped(cx,
                     {.framework = framework,
                      .name = std::string(function.name),
                      .definition = function.name_span},
                     concat("evaluation did not reach `", function.name, '`'));
    }
  });
}

} // namespace kernlint
