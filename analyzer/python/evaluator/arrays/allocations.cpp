#include "analyzer/python/evaluator/arrays/allocations.h"

#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

/// A use of a variable, and the expression around it, if any.
struct Use {
  Span span;
  const ast::Expr* parent;
};

bool measures(const ast::Expr& parent) {
  const auto* member = parent.as<ast::Attribute>();
  const auto* call = parent.as<ast::Call>();
  const auto* test = parent.as<ast::Comparison>();
  return (test && test->steps.front().operand->as<ast::NoneLiteral>()) ||
         (member && is_one_of(member->name, "shape size stride numel dtype device ndim dim")) ||
         (call && is_name(*call->callee, "len")) ||
         (call && call->callee->as<ast::Attribute>() &&
          call->callee->as<ast::Attribute>()->name.ends_with("_like"));
}

/// In source order, without the assignment itself and the uses that only measure the array.
std::vector<Use> uses_of(const ast::Function& function, const Allocation& allocation) {
  const std::string_view name = allocation.variable->as<ast::Name>()->id;
  std::map<Span, const ast::Expr*> parents;
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    if (is_name(expr, name))
      parents.try_emplace(expr.span, nullptr);
    ast::for_each_child(expr, [&](const ast::Expr& child) {
      if (is_name(child, name))
        parents[child.span] = &expr;
    });
  });
  // A function that returns the array does nothing more with it.
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    if (const auto* exit = stmt.as<ast::Return>(); exit && exit->value)
      parents.erase(exit->value->span);
  });
  std::vector<Use> uses;
  for (const auto& [span, parent] : parents) {
    if (span != allocation.variable->span && !(parent && measures(*parent)))
      uses.push_back({span, parent});
  }
  return uses;
}

std::optional<Allocation> allocation_here(Context& cx, Value array) {
  return cx.frame && cx.frame->function ? allocation_of(*cx.frame->function, array) : std::nullopt;
}

} // namespace

std::optional<Allocation> allocation_of(const ast::Function& function, Value tensor) {
  std::optional<Allocation> found;
  if (!tensor.as<Array>() || !function.span.contains(tensor.origin))
    return found;
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    if (assignment && assignment->value && assignment->value->span == tensor.origin &&
        assignment->value->as<ast::Call>() && assignment->targets.size() == 1 &&
        assignment->targets.front()->as<ast::Name>())
      found = {assignment->targets.front(), assignment->value->as<ast::Call>(), tensor.origin};
  });
  return found;
}

Contents contents_at(Context& cx, Value array, Span launch) {
  const std::optional<Allocation> allocation = allocation_here(cx, array);
  if (!allocation || !cx.frame->function->span.contains(launch))
    return Contents::Unknown;
  const std::string maker = member_name(cx, *allocation->call->callee);
  if (is_one_of(maker, "zeros zeros_like new_zeros full full_like new_full"))
    return Contents::Filled;
  const auto may_write = [&](const Use& use) {
    return use.span.begin < launch.end && !(use.parent && use.parent->span == launch);
  };
  return is_one_of(maker, "empty empty_like new_empty device_array device_array_like") &&
                 std::ranges::none_of(uses_of(*cx.frame->function, *allocation), may_write)
             ? Contents::Unwritten
             : Contents::Unknown;
}

bool is_written_only_by_subscript(Context& cx, Value array) {
  const std::optional<Allocation> allocation = allocation_here(cx, array);
  const std::vector<Use> uses =
      allocation ? uses_of(*cx.frame->function, *allocation) : std::vector<Use>();
  if (uses.empty())
    return false;
  const ast::Block& body = cx.frame->function->body;
  const auto first = std::ranges::find_if(
      body, [&](const ast::Stmt* stmt) { return stmt->span.contains(uses.front().span); });
  return first != body.end() && std::ranges::all_of(uses, [&](const Use& use) {
           const auto* subscript = use.parent ? use.parent->as<ast::Subscript>() : nullptr;
           return use.span.begin > (*first)->span.end ||
                  (subscript && subscript->object->span == use.span);
         });
}

Span reduction_after(Context& cx, Value array, Span launch) {
  const std::optional<Allocation> allocation = allocation_here(cx, array);
  for (const Use& use :
       allocation ? uses_of(*cx.frame->function, *allocation) : std::vector<Use>()) {
    if (use.span.begin < launch.end)
      continue;
    const auto* member = use.parent ? use.parent->as<ast::Attribute>() : nullptr;
    return member && is_one_of(member->name, "sum mean max min amax amin") ? use.parent->span
                                                                           : Span();
  }
  return {};
}

} // namespace kernlint::python
