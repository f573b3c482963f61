// The functions of `triton.language` that make a block, rearrange one, or reduce one.
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <numeric>

namespace kernlint::triton {
namespace {

using Misfit = ShapeMisfit::Kind;

DType dtype_in(Value value) {
  return value.as<ScalarType>() ? value.as<ScalarType>()->dtype : DType();
}

/// As in `reshape(x, 2, 3)` or `reshape(x, (2, 3))`.
Value spread(Compiler& k, const Call& call, std::string_view keyword) {
  const Value only = call.argument(1, keyword);
  return call.positional.size() > 2 || only.as<Number>() ? tuple(k.cx, call.after(1).positional)
                                                         : only;
}

/// With the dtype of `from`, and what that depends on.
Tile reshaped(const Tile& from, std::optional<Shape> shape) {
  Tile tile{from.dtype, std::move(shape)};
  depend(tile, from, false);
  tile.is_pointer = from.is_pointer;
  tile.base = from.base;
  return tile;
}

Value arange(Compiler& k, const Call& call) {
  constexpr std::string_view place = "a bound of `arange`";
  const Value last = call.argument(1, "end");
  const Size start = static_size(k, call.argument(0, "start"), place, call.span);
  const Value length = integer(k.cx, static_size(k, last, place, call.span) - start, last.origin);
  Tile tile{dtypes::int32, static_shape(k, tuple(k.cx, {length}), place, call.span), true};
  if (!tile.shape->front().is_unknown())
    tile.index = tile.shape->front() == 1 ? start : start + k.lanes.front();
  return hold(k, std::move(tile), call.span);
}

Value filled(Compiler& k, const Call& call) {
  const bool is_full = call.name == "full";
  const Tile value = is_full ? as_tile(k, call.argument(1, "value")) : Tile{.index = 0};
  Tile tile{dtype_in(call.argument(is_full ? 2 : 1, "dtype")),
            static_shape(k, call.argument(0, "shape"), concat("the shape of `", call.name, '`'),
                         call.span),
            true};
  depend(tile, value, false);
  tile.index = tile.dtype.is_integer() ? value.index : Size::unknown();
  return hold(k, std::move(tile), call.span);
}

Value reshape_tile(Compiler& k, const Tile& from, const Call& call) {
  const auto shape = static_shape(k, spread(k, call, "shape"),
                                  concat("the shape of `", call.name, '`'), call.span);
  const bool stretches = call.name == "broadcast_to";
  if (shape && from.is_block() &&
      (stretches ? cannot_broadcast(*from.shape, *shape)
                 : equal(element_count(*from.shape), element_count(*shape)) == Truth::No))
    k.reject(call.span, ShapeMisfit{stretches ? Misfit::Broadcast : Misfit::Reshape,
                                    call.span,
                                    from.type(call.argument(0).origin),
                                    {from.dtype, shape, from.is_pointer}});
  Tile tile = stretches ? from : reshaped(from, shape);
  tile.shape = shape;
  return hold(k, std::move(tile), call.span);
}

/// Nothing if it is not known, or out of range.
std::optional<std::size_t> axis_of(Compiler& k, Value given, const Tile& from, std::size_t rank,
                                   const Call& call) {
  const auto axis = static_size(k, given, "an axis", call.span).constant();
  if (axis && from.shape && !normalize_axis(*axis, rank) && (from.is_block() || !from.host))
    k.reject(call.span,
             ShapeMisfit{Misfit::Axis, call.span, from.type(call.argument(0).origin), {}, *axis});
  return axis && from.shape ? normalize_axis(*axis, rank) : std::nullopt;
}

Value rearrange(Compiler& k, const Tile& from, const Call& call) {
  std::vector<int> order(from.shape ? from.shape->size() : 0);
  std::iota(order.begin(), order.end(), 0);
  const std::vector<int> identity = order;
  const Value given =
      call.name == "expand_dims" ? call.argument(1, "axis") : spread(k, call, "dims");
  bool is_known = from.shape.has_value();
  if (call.name == "expand_dims") {
    const auto axis =
        is_sequence(given) ? std::nullopt : axis_of(k, given, from, order.size() + 1, call);
    is_known &= axis.has_value();
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(axis.value_or(0)), -1);
  } else if (given) {
    order.clear();
    for (const Value axis : known_items(k.cx, given).value_or(Values()))
      order.push_back(static_cast<int>(as_constant(k.cx, axis).value_or(-1)));
    is_known &= std::ranges::is_permutation(order, identity);
  } else if (order.size() >= 2) {
    std::iter_swap(order.rbegin(), order.rbegin() + 1);
  } else if (std::exchange(is_known, false)) {
    k.reject(call.span,
             ShapeMisfit{Misfit::Transpose, call.span, from.type(call.argument(0).origin)});
  }
  return hold(k, is_known ? with_axes(k, from, order) : reshaped(from, std::nullopt), call.span);
}

DType reduced_dtype(std::string_view name, DType dtype) {
  if (name.starts_with("arg"))
    return dtypes::int32;
  if (!dtype.is_known() || (name != "sum" && name != "max" && name != "min"))
    return {};
  if (dtype.bits >= 32 || (name == "sum" && dtype.kind == DType::Kind::Float))
    return dtype;
  return name != "sum" && dtype.is_float() ? dtypes::float32 : DType();
}

Value reduce_tile(Compiler& k, const Tile& from, const Call& call) {
  const Value given = call.argument(1, "axis");
  const std::size_t rank = from.shape ? from.shape->size() : 0;
  const bool is_all = is_absent(given);
  const auto axis = is_all ? std::nullopt : axis_of(k, given, from, rank, call);
  const auto keeps = as_flag(k.cx, call.keyword("keep_dims"), false);
  if (call.positional.size() > 2 || call.keyword("return_indices") || call.name == "reduce")
    return hold(k, anything({call.argument(0)}), call.span);
  Tile tile{call.keyword("dtype") ? dtype_in(call.keyword("dtype"))
                                  : reduced_dtype(call.name, from.dtype)};
  depend(tile, from, true);
  if (keeps && is_all && (from.shape || !*keeps))
    tile.shape = Shape(*keeps ? rank : 0, 1);
  else if (keeps && axis)
    tile.shape = reduce(*from.shape, std::array{static_cast<std::int64_t>(*axis)}, *keeps);
  if ((axis || is_all) &&
      check_reduction(k, call.name, from, axis ? std::optional(rank - 1 - *axis) : std::nullopt,
                      call.span))
    tile.extreme = call.span;
  return hold(k, std::move(tile), call.span);
}

} // namespace

Value call_shape_function(Compiler& k, const Call& call) {
  const std::string_view name = call.name;
  if (name == "arange")
    return arange(k, call);
  if (is_one_of(name, "zeros full"))
    return filled(k, call);
  const Value first = call.argument(0, "input");
  if (!first)
    return {};
  const Tile from = as_tile(k, first);
  if (name == "zeros_like")
    return hold(k, {from.is_pointer ? DType() : from.dtype, from.shape, true}, call.span);
  if (is_one_of(name, "reshape view broadcast_to"))
    return reshape_tile(k, from, call);
  if (is_one_of(name, "trans permute expand_dims"))
    return rearrange(k, from, call);
  if (is_one_of(name, "sum max min argmax argmin xor_sum reduce_or reduce"))
    return reduce_tile(k, from, call);
  if (!is_one_of(name, "cumsum cumprod flip sort"))
    return {};
  if (name.starts_with("cum"))
    axis_of(k, call.argument(1, "axis"), from, from.shape ? from.shape->size() : 0, call);
  Tile tile = broadcast_all(k, {first}, name != "sort", call.span);
  tile.dtype = from.dtype.bits >= 32 && !call.keyword("dtype") ? from.dtype : DType();
  return hold(k, std::move(tile), call.span);
}

} // namespace kernlint::triton
