// Conditions, and the bounds that hold where one is true or false.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

/// The conditions that host code keeps as values, as in `bool fits = n < 64`, by their symbols.
struct Conditions : std::map<Size, Test> {};

Test test_number(Context& cx, const Value& number, Value truth) {
  const Conditions& kept = state_of<Conditions>(cx);
  if (const auto known = kept.find(number.size()); known != kept.end())
    return known->second;
  if (const auto constant = cx.lowering ? std::nullopt : constant_on_path(cx, number.size()))
    return {integer(*constant != 0, truth.origin)};
  return {truth, cx.lowering ? std::vector<Bound>() : inequality(number.size(), 0),
          equality(number.size(), 0)};
}

bool only_computes(const Unit& unit, const Node& node) {
  return !contains(unit, node, [](const Node& part) {
    return part.kind != Kind::Literal && part.kind != Kind::Variable && part.kind != Kind::Member &&
           part.kind != Kind::Unary && part.kind != Kind::Binary && part.kind != Kind::Cast;
  });
}

Test test_logical(Context& cx, const Node& node) {
  const bool is_and = node.text == "&&";
  const Truth deciding = is_and ? Truth::No : Truth::Yes;
  const Node& second = cx.unit.child(node, 1);
  Test left = test(cx, cx.unit.child(node, 0));
  if (holds(cx, left.value) != Truth::Maybe)
    return holds(cx, left.value) == deciding ? left : test(cx, second);
  Test right;
  Value value;
  const auto go_on = [&] { return (right = test(cx, second)).value; };
  const auto stop = [&] { return integer(!is_and); };
  if (only_computes(cx.unit, second))
    value = compute(cx, is_and ? "&" : "|", Value{Unknown(), {}, left.value.op}, go_on(), node.type,
                    cx.unit.span(node));
  else
    value = is_and ? branch(cx, left, go_on, stop) : branch(cx, left, stop, go_on);
  if (holds(cx, right.value) == deciding)
    return {stop()};
  llvm::append_range(is_and ? left.if_true : left.if_false,
                     is_and ? right.if_true : right.if_false);
  (is_and ? left.if_false : left.if_true).clear();
  left.value = value;
  return left;
}

} // namespace

std::vector<Bound> equality(Size left, Size right) {
  if ((left - right).is_unknown() || (left - right).constant())
    return {};
  return {{left - 1, right, {}, false}, {right - 1, left, {}, false}};
}

std::vector<Bound> inequality(Size left, Size right) {
  const Size difference = left - right;
  const Interval range =
      difference.is_unknown() || difference.constant() ? Interval() : range_of(difference);
  if (range.high == 0)
    return {{left, right, {}, false}};
  if (range.low == 0)
    return {{right, left, {}, false}};
  return {};
}

std::optional<std::int64_t> constant_on_path(const Context& cx, Size size) {
  if (size.constant() || size.is_unknown())
    return size.constant();
  std::vector<Size> equals{size};
  for (std::size_t next = 0; next < equals.size(); ++next) {
    const Size one = equals[next];
    const Interval range = range_of(one);
    for (const Bound& bound : cx.state.bounds) {
      if (bound.limit == one && range.high && bound.index + 1 == *range.high)
        return range.high;
      if (bound.index == one && range.low && bound.limit - 1 == *range.low)
        return range.low;
      const Size other = bound.index + 1;
      if (bound.limit != one || llvm::is_contained(equals, other) ||
          !llvm::is_contained(cx.state.bounds, Bound{one - 1, other}))
        continue;
      if (other.constant())
        return other.constant();
      equals.push_back(other);
    }
  }
  return std::nullopt;
}

Test compare(Context& cx, std::string_view op, const Value& left, const Value& right, TypeId type,
             Span span) {
  Test result{compute(cx, op, left, right, type, span)};
  if (!left.as<Integer>() || !right.as<Integer>())
    return result;
  if (is_one_of(op, "== !=")) {
    (op == "==" ? result.if_true : result.if_false) = equality(left.size(), right.size());
    (op == "==" ? result.if_false : result.if_true) = inequality(left.size(), right.size());
    return result;
  }
  const bool is_forward = is_one_of(op, "< >=");
  const Size lower = (is_forward ? left : right).size();
  const Size upper = (is_forward ? right : left).size();
  result.if_true = {{lower, upper, span}};
  result.if_false = {{upper - 1, lower, span, false}};
  if (!is_one_of(op, "< >"))
    std::swap(result.if_true, result.if_false);
  return result;
}

Value value_of(Context& cx, Test condition) {
  if (cx.lowering || condition.value.constant() ||
      (condition.if_true.empty() && condition.if_false.empty()))
    return condition.value;
  const Value flag = integer(cx.sizes.symbol("?", {0, 1}), condition.value.origin);
  state_of<Conditions>(cx).emplace(flag.size(), std::move(condition));
  return flag;
}

bool is_condition(Context& cx, const Value& value) {
  return state_of<Conditions>(cx).contains(value.size());
}

Test test(Context& cx, const Node& condition) {
  if (cx.unit.is_empty(condition))
    return {integer(1)};
  const llvm::SaveAndRestore<std::uint32_t> nesting(cx.depth, cx.depth + 1);
  if (!step(cx))
    return {};
  const Node& operand = cx.unit.child(condition, 0);
  const Span span = cx.unit.span(condition);
  if (condition.kind == Kind::Binary && is_one_of(condition.text, "&& ||"))
    return test_logical(cx, condition);
  if (condition.kind == Kind::Binary && is_one_of(condition.text, "< > <= >= == !=")) {
    const Value left = evaluate(cx, operand);
    return compare(cx, condition.text, left, evaluate(cx, cx.unit.child(condition, 1)),
                   condition.type, span);
  }
  if (condition.kind == Kind::Cast && cx.unit[condition.type].kind == Type::Kind::Bool &&
      is_integral(cx.unit[operand.type])) {
    if (cx.unit[operand.type].kind == Type::Kind::Bool)
      return test(cx, operand);
    const Value number = evaluate(cx, operand);
    return test_number(cx, number, convert(cx, number, operand.type, condition.type, span));
  }
  if (condition.kind != Kind::Unary || condition.text != "!") {
    const Value value = evaluate(cx, condition);
    return cx.lowering ? Test{value} : test_number(cx, value, value);
  }
  Test inner = test(cx, operand);
  return {compute_unary(cx, "!", inner.value, condition.type, span), std::move(inner.if_false),
          std::move(inner.if_true)};
}

} // namespace kernlint::cpp
