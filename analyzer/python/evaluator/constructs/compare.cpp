#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/dtype_tests.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

using ast::CompareOp;

/// Asks `test` about each pair of alternatives.
Condition on_pairs(Context& cx, Value left, Value right,
                   llvm::function_ref<Condition(Value, Value)> test) {
  Condition holds = Condition::False;
  const auto each = [&](Value value, llvm::function_ref<void(Condition, Value)> visit) {
    value = narrow(cx, value);
    if (!value.as<Choice>())
      return visit(Condition::True, value);
    for (const Alternative& alternative : value.as<Choice>()->alternatives)
      visit(alternative.when, alternative.value);
  };
  each(left, [&](Condition when_left, Value a) {
    each(right, [&](Condition when_right, Value b) {
      const Condition when = cx.conditions.both(when_left, when_right);
      if (when != Condition::False && step(cx))
        holds = bounded(cx, cx.conditions.select(when, test(a, b), holds));
    });
  });
  return holds;
}

Condition ask_about(Context& cx, Value left, Value right, std::string text) {
  // Constants are made anew each time that they are written.
  if (const auto constant = constant_text(right))
    return question(cx, left.data, nullptr, text + *constant);
  return question(cx, left.data, right.data, std::move(text));
}

const Instance* member_of(Value value) {
  const auto* instance = value.as<Instance>();
  return instance && instance->type.as<Class>()->kind == Class::Kind::Enum ? instance : nullptr;
}

bool is_integral(Value value) {
  const auto* number = value.as<Number>();
  return (number && !number->dtype.is_inexact()) || value.as<Unknown>();
}

Condition sequences_equal(Context& cx, Value left, Value right, Span span) {
  if (!left.as<Container>() != !right.as<Container>())
    return Condition::False;
  if (right.as<ShapeOf>() && !known_items(cx, right))
    std::swap(left, right);
  const auto second = known_items(cx, right);
  auto first = known_items(cx, left);
  Condition all = Condition::True;
  if (const auto* open = left.as<ShapeOf>(); open && !first) {
    if (!second) {
      const auto* other = right.as<ShapeOf>();
      all = other ? sizes_equal(cx, open->shape->rank, other->shape->rank, span) : all;
      return cx.conditions.both(all, cx.conditions.flag());
    }
    all = sizes_equal(cx, open->shape->rank, std::ssize(*second), span);
    first.emplace();
    for (std::int64_t axis = 0; axis < std::ssize(*second); ++axis)
      first->push_back(integer(cx, axis_of(cx, *open->shape, axis)));
  }
  if (!first || !second)
    return cx.conditions.flag();
  if (first->size() != second->size())
    return Condition::False;
  for (std::size_t i = 0; i < first->size(); ++i)
    all = cx.conditions.both(all, are_equal(cx, (*first)[i], (*second)[i], span));
  return all;
}

Condition unknown_equals(Context& cx, Value opaque, Value other, Span span) {
  if (other.as<Number>() && is_integral(other))
    return sizes_equal(cx, size_if_integer(cx, opaque), size_if_integer(cx, other), span);
  // The code may have assigned anything to a member's `name`.
  const Instance* member = member_of(other);
  if (const auto* name = member ? member->attributes.at("name").value.as<String>() : nullptr)
    return equals_constant(cx, opaque, concat(member->type.as<Class>()->name, '.', name->text));
  if (other.as<String>())
    return equals_constant(cx, opaque, *constant_text(other));
  if (is_integral(other) && external_name(other).empty() && external_name(opaque).empty())
    return sizes_equal(cx, size_if_integer(cx, opaque), size_if_integer(cx, other), span);
  return ask_about(cx, opaque, other, "==");
}

Condition one_equals(Context& cx, Value left, Value right, Span span) {
  if (left.as<None>() || right.as<None>())
    return test_for_none(cx, left.as<None>() ? right : left);
  if (left.data == right.data && (!left.as<Number>() || is_integral(left)))
    return left.as<Unknown>() && external_name(left).empty() ? cx.conditions.flag()
                                                             : Condition::True;
  if (left.as<Unknown>() || right.as<Unknown>())
    return left.as<Unknown>() ? unknown_equals(cx, left, right, span)
                              : unknown_equals(cx, right, left, span);
  if (is_sequence(left) && is_sequence(right))
    return sequences_equal(cx, left, right, span);
  if (is_integral(left) && is_integral(right))
    return sizes_equal(cx, size_if_integer(cx, left), size_if_integer(cx, right), span);
  if (left.as<Bool>() && right.as<Bool>()) {
    const Condition other = right.as<Bool>()->holds;
    return cx.conditions.select(left.as<Bool>()->holds, other, cx.conditions.negate(other));
  }
  if (member_of(left) && member_of(right))
    return Condition::False;
  const auto* a = left.as<ScalarType>();
  const auto* b = right.as<ScalarType>();
  if (a && b && a->dtype.kind == DType::Kind::Symbol && a->dtype == b->dtype)
    return Condition::True;
  if (a && b && std::min(a->dtype.kind, b->dtype.kind) == DType::Kind::Symbol)
    return a->dtype.kind == DType::Kind::Symbol ? is_same_dtype(cx, a->dtype, b->dtype)
                                                : is_same_dtype(cx, b->dtype, a->dtype);
  const Truth truth =
      (a && b) || (left.as<String>() && right.as<String>()) ? same_key(left, right) : Truth::Maybe;
  return truth == Truth::Maybe ? ask_about(cx, left, right, "==")
                               : condition_of(truth == Truth::Yes);
}

Condition one_is(Context& cx, Value left, Value right, Span span) {
  if (left.data == right.data)
    return Condition::True;
  const auto is_package = [](Value value) {
    return !external_name(value).empty() &&
           external_name(value).find('.') == std::string_view::npos;
  };
  if (is_package(left) && is_package(right))
    return Condition::False;
  const auto has_identity = [](Value value) {
    return value.as<Container>() || value.as<Class>() || value.as<Record>() || value.as<Array>();
  };
  if (!left.as<Unknown>() && !right.as<Unknown>() && (has_identity(left) || has_identity(right)) &&
      left.data->kind != right.data->kind)
    return Condition::False;
  if (left.as<None>() || right.as<None>() || member_of(left) || member_of(right) ||
      (left.as<Bool>() && right.as<Bool>()))
    return one_equals(cx, left, right, span);
  return ask_about(cx, left, right, "is");
}

Condition one_less(Context& cx, Value left, Value right) {
  if (!is_integral(left) || !is_integral(right))
    return ask_about(cx, left, right, "<");
  // An unknown operand may be a float, for which `x < 1` does not mean `x <= 0`.
  if (!is_integer(cx, left) || !is_integer(cx, right)) {
    const Size difference = size_if_integer(cx, left) - size_if_integer(cx, right);
    if (difference.is_unknown() || difference.constant())
      return cx.conditions.flag();
    const auto [entry, is_new] = cx.knowledge.real_orders.try_emplace(difference);
    if (is_new)
      entry->second = cx.conditions.flag();
    return entry->second;
  }
  return size_less(cx, size_if_integer(cx, left), size_if_integer(cx, right));
}

Condition one_contains(Context& cx, Value item, Value whole, Span span) {
  if (item.as<String>() && whole.as<String>())
    return condition_of(whole.as<String>()->text.find(item.as<String>()->text) !=
                        std::string::npos);
  if (!whole.as<Tuple>() && !whole.as<Container>())
    return ask_about(cx, whole, item, "has");
  return on_pairs(cx, items_of(cx, whole), item, [&](Value contents, Value /*item*/) {
    const auto* items = contents.as<Tuple>();
    Condition any =
        !items || items->is_open ? ask_about(cx, contents, item, "has") : Condition::False;
    for (const Value candidate : items ? items->items : Values())
      any = bounded(cx, cx.conditions.either(any, are_equal(cx, item, candidate, span)));
    return any;
  });
}

Condition holds_for(Context& cx, CompareOp op, Value left, Value right, Span span) {
  const bool is_negated = op == CompareOp::NotEqual || op == CompareOp::IsNot ||
                          op == CompareOp::NotIn || op == CompareOp::LessEqual ||
                          op == CompareOp::GreaterEqual;
  const Condition holds = on_pairs(cx, left, right, [&](Value a, Value b) {
    if (op <= CompareOp::NotEqual)
      return one_equals(cx, a, b, span);
    if (op == CompareOp::Less || op == CompareOp::GreaterEqual)
      return one_less(cx, a, b);
    if (op == CompareOp::Greater || op == CompareOp::LessEqual)
      return one_less(cx, b, a);
    return op <= CompareOp::IsNot ? one_is(cx, a, b, span) : one_contains(cx, a, b, span);
  });
  return is_negated ? cx.conditions.negate(holds) : holds;
}

} // namespace

Condition are_equal(Context& cx, Value left, Value right, Span span) {
  return holds_for(cx, CompareOp::Equal, left, right, span);
}

Value compare(Context& cx, CompareOp op, Value left, Value right, Span span) {
  if (op > CompareOp::GreaterEqual)
    return boolean(cx, holds_for(cx, op, left, right, span), span);
  left = narrow(cx, left);
  right = narrow(cx, right);
  const auto may_be_array = [&](Value value) {
    return is_array(value) || (value.as<Number>() && value.as<Number>()->backend == Backend::Jax) ||
           (value.as<Unknown>() && external_name(value).empty() && !is_scalar(cx, value));
  };
  const auto is_text = [](Value value) { return value.as<String>() || member_of(value); };
  const auto offers_array = [&](Value value) {
    return value.as<Choice>() &&
           std::ranges::any_of(value.as<Choice>()->alternatives, may_be_array, &Alternative::value);
  };
  const bool is_open = offers_array(left) || offers_array(right);
  Value result;
  if ((is_open || may_be_array(left) || may_be_array(right)) && !is_text(left) && !is_text(right)) {
    // What a tuple is compared with may be another tuple, and then no array is made.
    const bool may_be_sequences =
        (is_sequence(left) && right.as<Unknown>()) || (is_sequence(right) && left.as<Unknown>());
    result = is_open || may_be_sequences ? unknown(cx, span)
                                         : elementwise(cx, {left, right}, dtypes::boolean, span);
    if (auto* opaque = result.as<Unknown>()) {
      opaque->operands = {};
      opaque->is_comparison = true;
      opaque->is_true = holds_for(cx, op, left, right, span);
    }
  } else {
    result = boolean(cx, holds_for(cx, op, left, right, span), span);
  }
  const auto offset = static_cast<int>(op) - static_cast<int>(CompareOp::Equal);
  trace_compute(cx, static_cast<ir::Operator>(static_cast<int>(ir::Operator::Equal) + offset),
                {left, right}, result, span);
  announce(cx, {Event::Kind::Elementwise, spelling(op), {left, right}, result, span});
  return result;
}

} // namespace kernlint::python
