// The functions of `triton.language` that make a tile, rearrange one, or reduce one.
#include "analyzer/frameworks/triton/lowering/intrinsics.h"

#include <numeric>

namespace kernlint::triton {
namespace {

DType dtype_in(Value value) {
  return value.as<ScalarType>() ? value.as<ScalarType>()->dtype : DType();
}

/// As in `reshape(x, 2, 3)` or `reshape(x, (2, 3))`.
Value spread(Compiler& k, const Call& call, std::string_view keyword) {
  const Value only = call.argument(1, keyword);
  return call.positional.size() > 2 || only.as<Number>() ? tuple(k.cx, call.after(1).positional)
                                                         : only;
}

/// The same elements, in an order that is not followed.
Value reshaped(Compiler& k, const Tile& from, const Shape* shape, Span span) {
  Tile tile{
      .dtype = from.dtype, .shape = shape, .is_pointer = from.is_pointer, .buffer = from.buffer};
  tile.depend_on(from);
  return emit(k, ir::Apply{ir::Apply::Function::Idempotent, "reshape", {from.op}}, tile, span);
}

/// Nothing if it is not known, or out of range.
std::optional<std::size_t> axis_of(Compiler& k, Value given, const Tile& from, std::size_t rank,
                                   const Call& call) {
  const auto axis = static_size(k, given, "an axis", call.span).constant();
  if (axis && from.shape && !normalize_axis(*axis, rank) && (from.is_block() || !from.passed))
    k.reject(
        call.span,
        ShapeMisfit{
            ShapeMisfit::Kind::Axis, call.span, from.type(call.argument(0).origin), {}, *axis});
  return axis && from.shape ? normalize_axis(*axis, rank) : std::nullopt;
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

ir::Reduce::Function reduction_named(std::string_view name) {
  constexpr std::array names{"sum", "max", "min", "argmax", "argmin"};
  return static_cast<ir::Reduce::Function>(std::ranges::find(names, name) - names.begin());
}

} // namespace

Value with_axes(Compiler& k, Tile tile, std::vector<int> order, Span span) {
  Shape shape;
  for (const int from : order)
    shape.push_back(from < 0 ? 1 : (*tile.shape)[static_cast<std::size_t>(from)]);
  tile.shape = shape_of(k, std::move(shape));
  tile.passed = nullptr;
  return emit(k, ir::Rearrange{tile.op, std::move(order)}, tile, span);
}

namespace intrinsics {

Value arange(Compiler& k, const Call& call) {
  constexpr std::string_view place = "a bound of `arange`";
  const Value last = call.argument(1, "end");
  const Size start = static_size(k, call.argument(0, "start"), place, call.span);
  const Value length = integer(k.cx, static_size(k, last, place, call.span) - start, last.origin);
  const Tile type{dtypes::int32, static_shape(k, tuple(k.cx, {length}), place, call.span), true};
  const Value lanes = emit(k, ir::Lanes{}, type, call.span);
  return start == 0
             ? lanes
             : emit(k,
                    ir::Compute{ir::Operator::Add, operands_of(k, {integer(k.cx, start), lanes})},
                    type, call.span);
}

Value filled(Compiler& k, const Call& call) {
  const bool is_full = call.name == "full";
  const Tile value = as_tile(k, is_full ? call.argument(1, "value") : integer(k.cx, 0));
  const Tile type{dtype_in(call.argument(is_full ? 2 : 1, "dtype")),
                  static_shape(k, call.argument(0, "shape"),
                               is_full ? "the shape of `full`" : "the shape of `zeros`", call.span),
                  true};
  if (!type.dtype.is_known())
    return emit(k, ir::Apply{ir::Apply::Function::Idempotent, "full", {value.op}}, type, call.span);
  return emit(k, ir::Broadcast{value.op}, type, call.span);
}

Value zeros_like(Compiler& k, const Call& call) {
  const Tile model = type_of(k, call.argument(0, "input"));
  return emit(k, ir::Apply{ir::Apply::Function::Idempotent, "zeros"},
              {model.is_pointer ? DType() : model.dtype, model.shape, true}, call.span);
}

Value reshape_tile(Compiler& k, const Call& call) {
  Tile from = as_tile(k, call.argument(0, "input"));
  const Shape* shape = static_shape(k, spread(k, call, "shape"),
                                    concat("the shape of `", call.name, '`'), call.span);
  const bool stretches = call.name == "broadcast_to";
  if (shape && from.is_block() &&
      (stretches ? fail_to_broadcast(k, *from.shape, *shape)
                 : differ(k, {element_count(*from.shape)}, {element_count(*shape)})))
    k.reject(call.span,
             ShapeMisfit{stretches ? ShapeMisfit::Kind::Broadcast : ShapeMisfit::Kind::Reshape,
                         call.span,
                         from.type(call.argument(0).origin),
                         {from.dtype, *shape, from.is_pointer}});
  if (!stretches)
    return reshaped(k, from, shape, call.span);
  from.shape = shape;
  return emit(k, ir::Broadcast{from.op}, from, call.span);
}

Value rearrange(Compiler& k, const Call& call) {
  const Tile from = as_tile(k, call.argument(0, "input"));
  std::vector<int> order(from.shape ? from.shape->size() : 0);
  std::iota(order.begin(), order.end(), 0);
  const std::vector<int> identity = order;
  const Value given =
      call.name == "expand_dims" ? call.argument(1, "axis") : spread(k, call, "dims");
  bool is_known = from.shape != nullptr;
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
    k.reject(call.span, ShapeMisfit{ShapeMisfit::Kind::Transpose, call.span,
                                    from.type(call.argument(0).origin)});
  }
  return is_known ? with_axes(k, from, std::move(order), call.span)
                  : reshaped(k, from, nullptr, call.span);
}

Value reduce_tile(Compiler& k, const Call& call) {
  const Tile from = as_tile(k, call.argument(0, "input"));
  const Value given = call.argument(1, "axis");
  const std::size_t rank = from.shape ? from.shape->size() : 0;
  const bool is_all = is_absent(given);
  const auto axis = is_all ? std::nullopt : axis_of(k, given, from, rank, call);
  const auto keeps = as_flag(k.cx, call.keyword("keep_dims"), false);
  if (call.positional.size() > 2 || call.keyword("return_indices") || call.name == "reduce")
    return emit_opaque(k, call.name, {call.argument(0)}, call.span);
  Tile tile{call.keyword("dtype") ? dtype_in(call.keyword("dtype"))
                                  : reduced_dtype(call.name, from.dtype)};
  tile.depend_on(from);
  if (keeps && is_all && (from.shape || !*keeps))
    tile.shape = shape_of(k, Shape(*keeps ? rank : 0, 1));
  else if (keeps && axis)
    tile.shape =
        shape_of(k, reduce(*from.shape, std::array{static_cast<std::int64_t>(*axis)}, *keeps));
  const ir::Reduce node{axis || is_all ? reduction_named(call.name) : ir::Reduce::Function::Other,
                        keep(k.cx, call.name), from.op,
                        axis ? std::optional<std::uint32_t>(rank - 1 - *axis) : std::nullopt};
  return emit(k, node, tile, call.span);
}

Value scan(Compiler& k, const Call& call) {
  const Tile from = as_tile(k, call.argument(0, "input"));
  if (call.name.starts_with("cum"))
    axis_of(k, call.argument(1, "axis"), from, from.shape ? from.shape->size() : 0, call);
  Tile tile{from.dtype.bits >= 32 && !call.keyword("dtype") ? from.dtype : DType(), from.shape};
  tile.depend_on(from);
  const auto function =
      call.name == "sort" ? ir::Apply::Function::Idempotent : ir::Apply::Function::Other;
  return emit(k, ir::Apply{function, keep(k.cx, call.name), {from.op}}, tile, call.span);
}

} // namespace intrinsics

} // namespace kernlint::triton
