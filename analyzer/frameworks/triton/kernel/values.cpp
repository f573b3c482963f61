// Tiles as the evaluator's values, and what is kept of them where paths join.
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/values/containers.h"

namespace kernlint::triton {
namespace {

/// Two keep the arms of one flag apart. More multiply in each operation.
constexpr std::size_t max_kept = 3;

struct Held final : Object {
  Held(Tile of, Value as_array) : tile(std::move(of)), shown(as_array) {}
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
      return tile && known && tile->shape == known->shape && tile->base == known->base;
    });
    if (group == groups.end())
      groups.push_back(one);
    else
      *group = {k.cx.conditions.either(group->when, one.when),
                hold(k, join_tiles(k, *tile_in(group->value), *tile), span)};
  }
  return exceeds(groups.size() > 2 * max_kept, Budget::Alternatives) ? hold(k, anything(), span)
                                                                     : choose(k.cx, groups);
}

Value settle_one(Compiler& k, Value value, Span span) {
  if (const auto* wrapped = value.object<Constexpr>(); wrapped && !wrapped->is_function)
    return settle(k, as_static(k, wrapped->value), span);
  const auto* opaque = value.as<Unknown>();
  if (opaque)
    note_spent(lost_in(value));
  return !value || (opaque && !opaque->is_external && !k.statics.contains(value.data))
             ? hold(k, anything(), span)
             : value;
}

template <typename Item>
void keep_common(std::vector<Item>& own, const std::vector<Item>& others, auto are_same) {
  std::erase_if(own, [&](const Item& item) {
    return std::ranges::none_of(others, [&](const Item& other) { return are_same(item, other); });
  });
}

} // namespace

Value hold(Compiler& k, Tile tile, Span span) {
  Context& cx = k.cx;
  Value shown;
  if (cx.interest.watched && tile.shape && !tile.is_pointer)
    shown = tile.is_block() ? make(cx, Array{tile.dtype, *tile.shape})
                            : make(cx, Number{.dtype = tile.dtype, .backend = Backend::Unknown});
  return make_object<Held>(cx, span, std::move(tile), shown);
}

const Tile* tile_in(Value value) {
  const auto* held = value.object<Held>();
  return held ? &held->tile : nullptr;
}

Tile anything(const Values& operands) {
  Tile tile;
  for (const Value operand : operands) {
    if (const Tile* from = tile_in(operand))
      tile.ids |= from->ids;
  }
  return tile;
}

Tile as_tile(Compiler& k, Value value) {
  Context& cx = k.cx;
  if (const Tile* tile = tile_in(value))
    return *tile;
  const auto* number = value.as<Number>();
  const auto* flag = value.as<Bool>();
  if (!number && !flag && !(value.as<Unknown>() && k.statics.contains(value.data)))
    return anything();
  Tile tile{.shape = Shape()};
  if (flag) {
    tile.dtype = dtypes::boolean.weakened();
    tile.mask.is_exact = decide(cx, flag->holds) == Truth::Yes;
  } else if (number && number->dtype.is_float()) {
    tile.dtype = dtypes::float32.weakened();
  } else {
    tile.index = refine(cx, size_if_integer(cx, value));
    const std::int64_t constant = tile.index.constant().value_or(0);
    if (is_integer(cx, value) && constant == static_cast<std::int32_t>(constant))
      tile.dtype = dtypes::int32.weakened();
  }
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
    return possible.empty() ? hold(k, anything(), span) : possible.front().value;
  const Value chosen = possible.size() > max_kept ? merge_alike(k, possible, span)
                       : is_same                  ? value
                                                  : choose(k.cx, possible);
  const bool are_static = std::ranges::all_of(
      possible, [&](const Alternative& one) { return is_static(k, one.value); });
  const Value narrowed = are_static ? as_static(k, chosen) : narrow(k.cx, chosen);
  return narrowed.as<Choice>() ? narrowed : settle_one(k, narrowed, span);
}

Value each(Compiler& k, Value value, Span span, llvm::function_ref<Value(Value)> use) {
  const Value result =
      split(k.cx, settle(k, value, span), [&](Value one) { return use(settle_one(k, one, span)); });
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

Size new_local(Compiler& k, bool is_opaque) {
  const Size symbol = k.cx.sizes.symbol("?", is_opaque ? Interval() : Interval{.low = 0});
  k.locals.insert(*symbol.atom());
  if (is_opaque)
    k.opaque.insert(*symbol.atom());
  return symbol;
}

Size new_loaded(Compiler& k) {
  const Size symbol = new_local(k, true);
  k.loaded.insert(*symbol.atom());
  return symbol;
}

Size index_of(Compiler& k, const Tile& tile) {
  if (!tile.index.is_unknown())
    return tile.index;
  return tile.loads.empty() ? new_local(k, true) : new_loaded(k);
}

Tile join_tiles(Compiler& k, const Tile& left, const Tile& right) {
  Tile tile = left;
  depend(tile, right, false);
  tile.is_run_time = left.is_run_time && right.is_run_time;
  tile.is_pointer &= right.is_pointer;
  tile.quotient = right.quotient ? left.quotient : Span();
  tile.dtype = left.dtype == right.dtype ? left.dtype : DType();
  tile.shape = left.shape == right.shape ? left.shape : std::nullopt;
  tile.base = left.base == right.base ? left.base : -1;
  tile.host = left.host.data == right.host.data ? left.host : Value();
  tile.mask.is_exact &= right.mask.is_exact && left.mask.literals == right.mask.literals;
  keep_common(tile.mask.literals, right.mask.literals, std::equal_to());
  keep_common(tile.padding, right.padding, [](const Padding& a, const Padding& b) {
    return a.bound == b.bound && a.value == b.value && a.is_raw == b.is_raw;
  });
  // It is the one, and some multiple of the difference.
  const Size difference = right.index - left.index;
  if (difference != 0)
    tile.index = left.index + (difference * new_local(k, true));
  return tile;
}

bool types_differ(const Tile& left, const Tile& right) {
  return (left.shape && right.shape && shapes_differ(*left.shape, *right.shape)) ||
         (left.dtype.is_known() && right.dtype.is_known() &&
          (left.dtype.strong() != right.dtype.strong() || left.is_pointer != right.is_pointer));
}

Tile with_axes(Compiler& k, Tile tile, const std::vector<int>& order) {
  const Shape old = *tile.shape;
  std::map<AtomId, Size> moves;
  tile.shape->clear();
  for (const auto& [axis, from] : llvm::enumerate(order)) {
    tile.shape->push_back(from < 0 ? 1 : old[static_cast<std::size_t>(from)]);
    if (from >= 0 && order.size() <= max_lanes)
      moves[*k.lanes[old.size() - 1 - static_cast<std::size_t>(from)].atom()] =
          k.lanes[order.size() - 1 - axis];
  }
  const auto move = [&](Size& size) {
    size = exceeds(order.size() > max_lanes && !size.is_unknown(), Budget::ExpressionSize)
               ? Size::unknown()
               : substitute(size, [&](AtomId id) {
                   return moves.contains(id) ? std::optional(moves.at(id)) : std::nullopt;
                 });
  };
  move(tile.index);
  for (Literal& literal : tile.mask.literals)
    move(literal.value);
  for (Padding& padding : tile.padding)
    move(padding.bound.value);
  tile.host = {};
  return tile;
}

} // namespace kernlint::triton
