#include "analyzer/assumptions/python.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/roots/hints.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::python {
namespace {

using ast::Collection;

Value evaluate_or_none(Context& cx, const ast::Expr* expr, Span span) {
  return expr ? evaluate(cx, *expr) : none(cx, span);
}

Value visit(Context& cx, const ast::Name& node, Span span) {
  const Value value = read_variable(cx, node, span);
  if (cx.interest.watched)
    note_name(cx, span, value, false);
  return value;
}

Value visit(Context& cx, const ast::NoneLiteral& /*node*/, Span span) { return none(cx, span); }

Value visit(Context& cx, const ast::EllipsisLiteral& /*node*/, Span span) {
  return make(cx, Ellipsis{}, span);
}

Value visit(Context& cx, const ast::BoolLiteral& node, Span span) {
  return boolean(cx, node.value, span);
}

Value visit(Context& cx, const ast::IntLiteral& node, Span span) {
  return integer(cx, node.value ? Size(*node.value) : Size::unknown(), span);
}

Value visit(Context& cx, const ast::FloatLiteral& node, Span span) {
  return node.imaginary ? scalar(cx, dtypes::complex128.weakened(), Backend::Python, span)
                        : real(cx, node.value, span);
}

Value visit(Context& cx, const ast::StringLiteral& node, Span span) {
  return node.bytes ? something(cx, span) : string(cx, node.value, span);
}

Value visit(Context& cx, const ast::FormattedString& node, Span span) {
  std::string text;
  bool is_known = true;
  for (const ast::FormattedString::Part& part : node.parts) {
    text += part.text;
    if (!part.value)
      continue;
    const Value value = evaluate(cx, *part.value);
    const auto* number = value.as<Number>();
    if (part.plain && value.as<String>())
      text += value.as<String>()->text;
    else if (part.plain && number && number->dtype.is_integer() && number->integer.constant())
      text += to_string(number->integer);
    else
      is_known = false;
  }
  return is_known && text.size() < max_string_length ? string(cx, text, span) : something(cx, span);
}

Value visit(Context& cx, const ast::Attribute& node, Span span) {
  const Value value = attribute(cx, evaluate(cx, *node.object), node.name, span);
  note_name(cx, {span.file, span.end - static_cast<std::uint32_t>(node.name.size()), span.end},
            value, false);
  return value;
}

Value visit(Context& cx, const ast::Subscript& node, Span span) {
  const Value object = evaluate(cx, *node.object);
  return subscript(cx, object, evaluate(cx, *node.index), span);
}

Value visit(Context& cx, const ast::Slice& node, Span span) {
  const Slice slice{evaluate_or_none(cx, node.start, span), evaluate_or_none(cx, node.stop, span),
                    evaluate_or_none(cx, node.step, span)};
  return make(cx, slice, span);
}

Value visit(Context& cx, const ast::Call& node, Span span) { return evaluate_call(cx, node, span); }

Value visit(Context& cx, const ast::Starred& node, Span span) {
  escape(cx, evaluate(cx, *node.value));
  return unknown(cx, span);
}

Value visit(Context& cx, const ast::Unary& node, Span span) {
  return unary(cx, node.op, evaluate(cx, *node.operand), span);
}

Value visit(Context& cx, const ast::Arithmetic& node, Span span) {
  Value result = evaluate(cx, *node.first);
  for (const ast::Arithmetic::Step& next : node.steps) {
    span.end = next.end;
    result = binary(cx, next.op, result, evaluate(cx, *next.operand), span);
  }
  return result;
}

/// A bool, or a comparison of values that might have been arrays.
bool is_test(Value value) {
  return value.as<Bool>() || (value.as<Unknown>() && value.as<Unknown>()->is_comparison);
}

/// `left and right()`, or `left or right()`.
Value short_circuit(Context& cx, bool is_and, Value left, Span span,
                    llvm::function_ref<Value()> right) {
  const Condition holds = test_truth(cx, left, is_and ? "and" : "or", span);
  Value second;
  const auto go_on = [&] { return second = right(); };
  const auto stop = [&] { return left; };
  const Value result =
      narrow(cx, is_and ? fork(cx, holds, left, go_on, stop) : fork(cx, holds, left, stop, go_on));
  if (!second || result.data == left.data || result.data == second.data)
    return result;
  const bool are_tests = is_test(left) && is_test(second);
  const Value both = are_tests ? boolean(cx, is_true(cx, result), span) : result;
  if (are_tests)
    trace_compute(cx, is_and ? ir::Operator::BitAnd : ir::Operator::BitOr, {left, second}, both,
                  span);
  return both;
}

/// Whether it is `left or {}`, for a `left` that is unknown or `None`.
bool defaults_to_empty_dict(Context& cx, const ast::Logical& node, Value left) {
  const auto* entries = node.operands.back()->as<ast::DictDisplay>();
  if (node.is_and || node.operands.size() != 2 || !entries || !entries->items.empty())
    return false;
  const auto is_open = [](Value one) { return one.as<Unknown>() || one.as<None>(); };
  const auto* choice = narrow(cx, left).as<Choice>();
  return choice ? std::ranges::all_of(choice->alternatives, is_open, &Alternative::value)
                : is_open(narrow(cx, left));
}

Value visit(Context& cx, const ast::Logical& node, Span span) {
  Value result = evaluate(cx, *node.operands.front());
  if (defaults_to_empty_dict(cx, node, result) &&
      (result.as<None>() || rely_on(assumptions::or_replaces_only_none, span)))
    return fork(
        cx, test_for_none(cx, result), result, [&] { return evaluate(cx, *node.operands.back()); },
        [&] { return result; });
  for (const ast::Expr* operand : std::span(node.operands).subspan(1))
    result = short_circuit(cx, node.is_and, result, span, [&] { return evaluate(cx, *operand); });
  return result;
}

Value visit(Context& cx, const ast::Comparison& node, Span span) {
  Value left = evaluate(cx, *node.first);
  Value result;
  for (const ast::Comparison::Step& next : node.steps) {
    const auto link = [&] {
      const Value right = evaluate(cx, *next.operand);
      return compare(cx, next.op, std::exchange(left, right), right, span);
    };
    result = result ? short_circuit(cx, true, result, span, link) : link();
  }
  return result;
}

Value visit(Context& cx, const ast::Conditional& node, Span /*span*/) {
  const Value test = evaluate(cx, *node.test);
  if (!cx.tracer || !cx.dialect->is_compiled())
    return fork(
        cx, test_truth(cx, test, "if", node.test->span), test,
        [&] { return evaluate(cx, *node.then); }, [&] { return evaluate(cx, *node.otherwise); });
  // In the kernel IR, the result goes through a variable.
  const auto variable = static_cast<ir::VariableId>(cx.tracer->body.variables.size());
  cx.tracer->body.variables.emplace_back("choice");
  const auto arm = [&](const ast::Expr& expr) {
    const Value value = evaluate(cx, expr);
    cx.tracer->emit(ir::Write{variable, operation_of(cx, value)}, {}, expr.span);
    return value;
  };
  const Value result = narrow(cx, fork(
                                      cx, is_true(cx, test), test, [&] { return arm(*node.then); },
                                      [&] { return arm(*node.otherwise); }));
  if (const auto* number = result.as<Number>();
      number && !cx.tracer->operations.contains(result.data) && !number->integer.constant()) {
    const Value chosen = make(cx, *number, result.origin);
    trace_value(cx, chosen, ir::Read{variable}, node.test->span);
    return chosen;
  }
  return result;
}

Value visit(Context& cx, const ast::Lambda& node, Span /*span*/) {
  return make_function(cx, *node.function);
}

Value visit(Context& cx, const ast::Display& node, Span span) {
  const Value items = evaluate_items(cx, node.items, span);
  return node.kind == Collection::Tuple ? items : collect(cx, node.kind, items, span);
}

Value visit(Context& cx, const ast::DictDisplay& node, Span span) {
  const Value dict = container(cx, Collection::Dict, make(cx, Mapping{}, span), span);
  Mapping pending;
  const auto flush = [&] {
    if (exceeds(pending.entries.size() > max_entries, Budget::ContainerSize)) {
      escape(cx, make(cx, std::exchange(pending, {})));
      return merge_entries(cx, dict, unknown(cx, span));
    }
    update_entries(cx, dict, [&](Mapping entries) {
      for (const auto& [key, value] : pending.entries)
        set_entry(cx, entries, key, value);
      return entries;
    });
    pending = {};
  };
  for (const ast::DictDisplay::Item& item : node.items) {
    if (item.key) {
      const Value key = evaluate(cx, *item.key);
      pending.entries.emplace_back(key, evaluate_item(cx, *item.value));
    } else {
      flush();
      merge_entries(cx, dict, evaluate(cx, *item.value));
    }
  }
  flush();
  return dict;
}

Value visit(Context& cx, const ast::Comprehension& node, Span span) {
  return evaluate_comprehension(cx, node, span);
}

Value visit(Context& cx, const ast::Walrus& node, Span span) {
  const Value value = evaluate(cx, *node.value);
  Frame* const inner = cx.frame;
  while (cx.frame->kind == Frame::Kind::Comprehension)
    cx.frame = cx.frame->parent;
  assign(cx, *node.target, value, span);
  cx.frame = inner;
  return value;
}

Value visit(Context& cx, const ast::Await& node, Span span) {
  evaluate(cx, *node.value);
  return unknown(cx, span);
}

Value visit(Context& cx, const ast::Yield& node, Span span) {
  escape(cx, evaluate_or_none(cx, node.value, span));
  return unknown(cx, span);
}

} // namespace

Value evaluate(Context& cx, const ast::Expr& expr) {
  if (!step(cx) || exceeds(cx.depth > max_evaluation_depth, Budget::CallDepth))
    return unknown(cx, expr.span);
  BudgetWatch watch;
  ++cx.depth;
  Value value = cx.dialect ? cx.dialect->take_expression(expr) : Value();
  if (!value)
    value = std::visit([&](const auto& node) { return visit(cx, node, expr.span); }, expr.node);
  --cx.depth;
  const Value seen = value ? narrow(cx, value) : unknown(cx, expr.span);
  if (spent_budget() != Budget::None)
    charge_kernel(cx);
  watch.pass_on(lost_in(seen));
  // An assertion that was too large to keep might have ruled out some of the alternatives.
  if (cx.root->has_forgotten && !cx.dialect && seen.as<Choice>())
    watch.pass_on(Budget::Alternatives);
  return seen.at(seen.origin.or_else(expr.span));
}

Value evaluate_item(Context& cx, const ast::Expr& expr) {
  const Value value = evaluate(cx, expr);
  return value.as<Record>() ? value.at(expr.span) : value;
}

} // namespace kernlint::python
