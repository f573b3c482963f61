// Tiles as the evaluator's values, and what is kept of them where paths join.
#include "analyzer/frameworks/triton/lowering/compiler.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::triton {
namespace {

/// A value with more alternatives has those of one shape and buffer merged, since each operation
/// runs once for each combination of the alternatives of its operands.
constexpr std::size_t max_kept = 3;

struct Held final : Object {
  Held(Tile of, Value as_array) : tile(of), shown(as_array) {}
  Value array() const override { return shown; }

  const Tile tile;
  /// For an editor's hints.
  const Value shown;
};

Value merge_alike(Compiler& k, const std::vector<Alternative>& alternatives, Span span) {
  std::vector<Alternative> groups;
  for (const Alternative& one : alternatives) {
    const Tile* tile = tile_in(one.value);
    const auto group = std::ranges::find_if(groups, [&](const Alternative& other) {
      const Tile* known = tile_in(other.value);
      return tile && known && tile->shape == known->shape && tile->buffer == known->buffer;
    });
    if (group == groups.end())
      groups.push_back(one);
    else
      *group = {k.cx.conditions.either(group->when, one.when),
                hold(k, join_tiles(k, *tile_in(group->value), *tile), span)};
  }
  return exceeds(groups.size() > 2 * max_kept, Budget::Alternatives) ? anything(k, span)
                                                                     : choose(k.cx, groups);
}

Value settle_one(Compiler& k, Value value, Span span) {
  if (tile_in(value))
    return value;
  if (const auto* wrapped = value.object<Constexpr>(); wrapped && !wrapped->is_function)
    return settle(k, as_static(k, wrapped->value), span);
  const auto* opaque = value.as<Unknown>();
  if (opaque)
    note_spent(lost_in(value));
  return !value || (opaque && !opaque->is_external && !k.statics.contains(value.data))
             ? anything(k, span)
             : value;
}

} // namespace

Value hold(Compiler& k, Tile tile, Span span) {
  Context& cx = k.cx;
  Value shown;
  if (cx.interest.watched && tile.shape && !tile.is_pointer)
    shown = tile.is_block() ? make(cx, Array{tile.dtype, *tile.shape})
                            : make(cx, Number{.dtype = tile.dtype, .backend = Backend::Unknown});
  return make_object<Held>(cx, span, tile, shown);
}

const Tile* tile_in(Value value) {
  const auto* held = value.object<Held>();
  return held ? &held->tile : nullptr;
}

Value anything(Compiler& k, Span span) { return hold(k, {}, span); }

Tile type_of(Compiler& k, Value value) {
  if (const Tile* tile = tile_in(value))
    return *tile;
  const bool is_number = value.as<Number>() || value.as<Bool>() ||
                         (value.as<Unknown>() && k.statics.contains(value.data));
  return is_number ? type_of_constant(k.cx, value) : Tile();
}

Tile as_tile(Compiler& k, Value value) {
  Tile tile = type_of(k, value);
  if (tile_in(value) || !tile.shape)
    return tile;
  const auto* number = value.as<Number>();
  const auto* flag = value.as<Bool>();
  if (number && number->real)
    tile.op = emit_op(k, ir::Real{*number->real}, tile, value.origin);
  else
    tile.op =
        emit_op(k, ir::Integer{flag && decide(k.cx, flag->holds) == Truth::Yes ? 1 : tile.constant},
                tile, value.origin);
  return tile;
}

bool is_static(const Compiler& k, Value value) {
  if (const auto* held = value.as<Container>())
    return is_static(k, held->contents.value);
  if (const auto* items = value.as<Tuple>())
    return std::ranges::all_of(items->items, [&](Value item) { return is_static(k, item); });
  if (const auto* choice = value.as<Choice>())
    return std::ranges::all_of(choice->alternatives,
                               [&](const Alternative& one) { return is_static(k, one.value); });
  const auto* opaque = value.as<Unknown>();
  return opaque ? opaque->is_external || k.statics.contains(value.data) : !tile_in(value);
}

Value as_static(Compiler& k, Value value) {
  value = narrow(k.cx, value);
  if (const auto* choice = value.as<Choice>()) {
    for (const Alternative& one : choice->alternatives)
      as_static(k, one.value);
  } else if (const auto* items = value.as<Tuple>()) {
    std::ranges::for_each(items->items, [&](Value item) { as_static(k, item); });
  } else if (value.as<Unknown>()) {
    k.statics.insert(value.data);
  }
  return value;
}

Value settle(Compiler& k, Value value, Span span) {
  const auto* choice = value.as<Choice>();
  if (!choice)
    return settle_one(k, value, span);
  std::vector<Alternative> possible;
  possible.reserve(choice->alternatives.size());
  bool is_same = true;
  for (const auto& [when, one] : choice->alternatives) {
    if (!k.cx.conditions.overlap(k.cx.path, when))
      continue;
    // The path that reads a variable is taken to be one that has bound it.
    if (!one.object<Unbound>())
      possible.push_back({when, settle_one(k, one, span)});
    is_same &= !one.object<Unbound>() && possible.back().value.data == one.data;
  }
  if (possible.size() <= 1)
    return possible.empty() ? anything(k, span) : possible.front().value;
  const Value chosen = possible.size() > max_kept ? merge_alike(k, possible, span)
                       : is_same                  ? value
                                                  : choose(k.cx, possible);
  const bool are_static = std::ranges::all_of(
      possible, [&](const Alternative& one) { return is_static(k, one.value); });
  const Value narrowed = are_static ? as_static(k, chosen) : narrow(k.cx, chosen);
  return narrowed.as<Choice>() ? narrowed : settle_one(k, narrowed, span);
}

Value each(Compiler& k, Value value, Span span, llvm::function_ref<Value(Value)> use) {
  const Value settled = settle(k, value, span);
  const Value result = !settled.as<Choice>() ? use(settled) : split(k.cx, settled, [&](Value one) {
    return use(settle_one(k, one, span));
  });
  return result ? settle(k, result, span) : result;
}

Value each_of(Compiler& k, Values values, Span span, llvm::function_ref<Value(const Values&)> use) {
  for (Value& value : values)
    value = value ? settle(k, value, value.origin.or_else(span)) : value;
  const auto choice = std::ranges::find_if(values, &Value::as<Choice>);
  if (choice == values.end())
    return use(values);
  return each(k, *choice, span, [&](Value one) {
    *choice = one;
    return each_of(k, values, span, use);
  });
}

Tile join_tiles(Compiler& k, const Tile& left, const Tile& right,
                std::optional<ir::OpId> condition) {
  Tile tile = left;
  tile.depend_on(right);
  tile.is_run_time = left.is_run_time && right.is_run_time;
  tile.is_pointer &= right.is_pointer;
  tile.constant = left.constant == right.constant ? left.constant : Size::unknown();
  tile.quotient = right.quotient ? left.quotient : Span();
  tile.dtype = left.dtype == right.dtype ? left.dtype : DType();
  tile.shape = left.shape == right.shape ? left.shape : nullptr;
  tile.buffer = left.buffer == right.buffer ? left.buffer : unknown_buffer;
  tile.passed = left.passed == right.passed ? left.passed : nullptr;
  ir::Join join{{left.op, right.op}};
  if (condition)
    join.operands.push_back(*condition);
  tile.op = emit_op(k, std::move(join), tile, {});
  return tile;
}

Tile join_alternatives(Compiler& k, Value value) {
  const auto* choice = value.as<Choice>();
  Tile all = as_tile(k, choice ? choice->alternatives.front().value : value);
  for (std::size_t i = 1; choice && i < choice->alternatives.size(); ++i)
    all = join_tiles(k, all, as_tile(k, choice->alternatives[i].value));
  return all;
}

bool types_differ(Compiler& k, const Tile& left, const Tile& right) {
  return (left.shape && right.shape && differ(k, *left.shape, *right.shape)) ||
         (left.dtype.is_known() && right.dtype.is_known() &&
          (left.dtype.strong() != right.dtype.strong() || left.is_pointer != right.is_pointer));
}

} // namespace kernlint::triton
