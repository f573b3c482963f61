#include "analyzer/frameworks/unreached.h"

#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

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

Span kernel_in(Value value) {
  if (const auto* choice = value.as<Choice>()) {
    for (const Alternative& one : choice->alternatives) {
      if (const Span kernel = kernel_in(one.value))
        return kernel;
    }
  }
  return value.as<Native>() ? value.as<Native>()->object->kernel() : Span();
}

/// A look-up in a table of functions has no such subscript or keyword.
bool reads_like_launch(Context& cx, const ast::Call& call, const ast::Expr& subscript) {
  const ast::Expr& grid = bindings_at(cx, subscript.span).value_of(subscript);
  const auto* extents = grid.as<ast::Display>();
  bool has_quotient = false;
  ast::walk(grid, [&](const ast::Expr& part) {
    has_quotient |=
        part.as<ast::Call>() && member_name(cx, *part.as<ast::Call>()->callee) == "cdiv";
  });
  return has_quotient || grid.as<ast::Lambda>() ||
         (extents && extents->kind == ast::Collection::Tuple && extents->items.size() == 1) ||
         std::ranges::count(call.keywords, "num_warps", &ast::Keyword::name) > 0;
}

void list_launch(Context& cx, const ast::Call& call, Span span) {
  const auto* item = call.callee->as<ast::Subscript>();
  const auto* maker = call.callee->as<ast::Call>();
  const auto* method = maker ? maker->callee->as<ast::Attribute>() : nullptr;
  const ast::Expr* object = item                                 ? item->object
                            : method && method->name == "forall" ? method->object
                                                                 : nullptr;
  if (!object)
    return;
  const Value value = global_value(cx, *object);
  const Span kernel = kernel_in(value);
  if (!kernel && !(item && !value.as<Container>() && reads_like_launch(cx, call, *item->index)))
    return;
  const std::string_view reason =
      !item    ? "launches by `forall` are not followed; the kernel is checked for unknown sizes"
      : kernel ? "evaluation did not reach it; if a constant turns it off, turn that on to have it "
                 "checked"
               : "its kernel is not known here; check it together with the kernel's source, and "
                 "name the kernel's decorator under `python.aliases` if that is your own";
  cx.facts.gaps.push_back({Skipped::Kind::Launch, span, std::string(reason), kernel, true});
}

} // namespace

void list_launches(Context& cx, const ast::Module& tree) {
  std::set<Span> reached;
  for (const ir::Kernel& kernel : cx.facts.kernels)
    reached.insert(kernel.launch ? kernel.launch->span : Span());
  for (const ast::Expr& expr : tree.expressions) {
    if (const auto* call = expr.as<ast::Call>(); call && !reached.contains(expr.span))
      list_launch(cx, *call, expr.span);
  }
}

void list_unreached_kernels(Context& cx, const ast::Module& tree, std::string_view framework,
                            std::string_view decorators) {
  for_each_function(tree.body, [&](const ast::Function& function) {
    for (const ast::Expr* decorator : function.decorators) {
      const auto* call = decorator->as<ast::Call>();
      if (cx.claimed.contains(&function) ||
          !is_one_of(imported_name(cx, call ? *call->callee : *decorator), decorators))
        continue;
      cx.claimed.insert(&function);
      record_skipped(cx,
                     {.framework = framework,
                      .name = std::string(function.name),
                      .definition = function.name_span},
                     concat("evaluation did not reach `", function.name, '`'));
    }
  });
}

} // namespace kernlint
