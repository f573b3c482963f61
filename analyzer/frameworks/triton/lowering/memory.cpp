// Loads, stores and atomics, through plain pointers and through block pointers.
#include "analyzer/frameworks/triton/lowering/intrinsics.h"

#include <climits>

namespace kernlint::triton::intrinsics {
namespace {

/// A number stands for a tuple of one.
std::optional<Values> items_in(Compiler& k, Value value) {
  if (is_sequence(value))
    return known_items(k.cx, value);
  const Tile* tile = tile_in(value);
  return value.as<Number>() || (tile && tile->is_run_time && !tile->passed)
             ? std::optional(Values{value})
             : std::nullopt;
}

/// Gives them if there is one for each axis.
std::optional<Values> per_axis(Compiler& k, Value value, std::string_view name, std::int64_t rank,
                               Span span) {
  auto items = items_in(k, value);
  if (!items || std::ssize(*items) == rank)
    return items;
  k.reject(span, BlockPointerMisfit{BlockPointerMisfit::Kind::Length, span, std::string(name),
                                    std::ssize(*items), rank});
  return std::nullopt;
}

/// The operations of the items, or unknown ones if the items are not known.
std::vector<ir::OpId> operands_for(Compiler& k, const std::optional<Values>& items,
                                   std::int64_t rank, Span span) {
  std::vector<ir::OpId> operands(rank, unknown_op);
  for (const auto& [operand, item] : llvm::zip(operands, items.value_or(Values())))
    operand = operand_of(k, settle(k, item, span));
  return operands;
}

std::vector<ir::OpId> offsets_in(Compiler& k, Value given, std::int64_t rank, Span span) {
  const auto offsets = per_axis(k, given, "offsets", rank, span);
  for (const Value one : offsets.value_or(Values())) {
    const Tile offset = type_of(k, settle(k, one, span));
    if (offset.dtype == dtypes::int64 && !k.allows(releases_since(3, 8), span))
      k.reject(span, BlockPointerMisfit{.kind = BlockPointerMisfit::Kind::WideOffset,
                                        .span = span,
                                        .value = offset.type(one.origin)});
  }
  return operands_for(k, offsets, rank, span);
}

void check_order(Compiler& k, Value given, std::int64_t rank, Span span) {
  std::set<std::int64_t> order;
  for (const Value axis : per_axis(k, given, "order", rank, span).value_or(Values())) {
    const auto constant = as_constant(k.cx, axis);
    if (constant && (*constant < 0 || *constant >= rank || !order.insert(*constant).second))
      k.reject(span, BlockPointerMisfit{
                         .kind = BlockPointerMisfit::Kind::Order, .span = span, .rank = rank});
  }
}

/// The operands of one access. Each but the pointer is null if it is left out or `None`.
struct Operands {
  Value pointer;
  Value value;
  Value mask;
  Value other;
  Value boundary;
};

void check_block_access(Compiler& k, const Tile& pointer, const Operands& given, Span span) {
  const auto reject = [&](BlockPointerMisfit::Kind kind, std::int64_t number = 0, Type value = {}) {
    k.reject(span, BlockPointerMisfit{kind, span, "", number,
                                      pointer.shape ? std::ssize(*pointer.shape) : 0,
                                      pointer.type(given.pointer.origin), std::move(value)});
  };
  if (given.mask || given.other)
    reject(BlockPointerMisfit::Kind::Masked);
  for (const Value axis : items_in(k, given.boundary).value_or(Values())) {
    const auto constant = as_constant(k.cx, axis);
    if (constant && pointer.shape && (*constant < 0 || *constant >= std::ssize(*pointer.shape)))
      reject(BlockPointerMisfit::Kind::BoundaryAxis, *constant);
  }
  const Tile* value = tile_in(given.value);
  if (value && ((value->is_block() && pointer.shape && differ(k, *value->shape, *pointer.shape)) ||
                (value->dtype.is_known() && pointer.dtype.is_known() &&
                 value->dtype != pointer.dtype && !k.allows(releases_since(3, 8), span))))
    reject(BlockPointerMisfit::Kind::Stored, 0, value->type(given.value.origin));
}

/// Gives the shape of the access.
const Shape* check_plain_access(Compiler& k, const Tile& pointer, const Operands& given,
                                Span span) {
  if (given.other && !given.mask && (is_static(k, given.other) || tile_in(given.other)))
    k.reject(span, LoneOther{span});
  if (!items_in(k, given.boundary).value_or(Values()).empty() && pointer.has_buffer())
    k.reject(span, BlockPointerMisfit{BlockPointerMisfit::Kind::BoundaryOnPlain, span});
  Values all{given.pointer};
  for (const Value operand : {given.mask, given.other, given.value}) {
    const Tile* tile = tile_in(operand);
    const auto is_wider = [&](const auto& pair) {
      return std::get<0>(pair) == 1 && is_less(k, 1, std::get<1>(pair));
    };
    const bool widens =
        tile && tile->is_block() && pointer.shape && pointer.has_buffer() &&
        (pointer.is_scalar() ||
         (given.value &&
          (tile->shape->size() > pointer.shape->size() ||
           llvm::any_of(llvm::zip(llvm::reverse(*pointer.shape), llvm::reverse(*tile->shape)),
                        is_wider))));
    if (widens) {
      k.reject(span,
               ShapeMisfit{pointer.is_scalar() ? ShapeMisfit::Kind::ScalarPointer
                                               : ShapeMisfit::Kind::Widens,
                           span, pointer.type(given.pointer.origin), tile->type(operand.origin)});
      return nullptr;
    }
    if (tile && (tile->shape || operand.data == given.mask.data))
      all.push_back(operand);
  }
  const Shape* shape = broadcast_all(k, all, span).shape;
  return given.value ? pointer.shape : shape;
}

/// All of them, if they are not known.
std::uint8_t checked_axes(Compiler& k, Value boundary) {
  const std::optional<Values> axes = boundary ? items_in(k, boundary) : Values();
  unsigned bits = axes ? 0 : UINT8_MAX;
  for (const Value axis : axes.value_or(Values())) {
    const std::int64_t number = as_constant(k.cx, axis).value_or(-1);
    bits |= number >= 0 && number < CHAR_BIT ? 1U << number : UINT8_MAX;
  }
  return static_cast<std::uint8_t>(bits);
}

/// Checks the operands. It gives the place, and the type of what is there.
std::pair<ir::Access, Tile> access(Compiler& k, Operands given, Span span) {
  for (Value* operand : {&given.mask, &given.other, &given.boundary})
    *operand = operand->as<None>() ? Value() : *operand;
  Tile pointer = as_tile(k, given.pointer);
  if (pointer.quotient)
    k.reject(pointer.quotient, FloatOffset{pointer.quotient});
  if (pointer.has_buffer()) {
    pointer.dtype = k.body[pointer.buffer].element;
    pointer.is_pointer = true;
  }
  if (pointer.is_block_pointer)
    check_block_access(k, pointer, given, span);
  else
    pointer.shape = check_plain_access(k, pointer, given, span);

  const auto optional = [&](Value value) {
    return value ? std::optional(operand_of(k, value)) : std::nullopt;
  };
  const ir::TileAccess tile{pointer.op, optional(given.mask), optional(given.other),
                            checked_axes(k, given.boundary)};
  return {{.buffer = pointer.buffer, .tile = tile},
          {pointer.is_pointer && !pointer.dtype.is_bool() ? pointer.dtype : DType(), pointer.shape,
           true}};
}

} // namespace

Value load(Compiler& k, const Call& call) {
  const Operands given{call.argument(0, "pointer"),
                       {},
                       call.argument(1, "mask"),
                       call.argument(2, "other"),
                       call.argument(3, "boundary_check")};
  if (!given.pointer)
    return {};
  auto [place, type] = access(k, given, call.span);
  return emit(k, ir::Load{std::move(place)}, type, call.span);
}

Value store(Compiler& k, const Call& call) {
  const Operands given{call.argument(0, "pointer"),
                       call.argument(1, "value"),
                       call.argument(2, "mask"),
                       {},
                       call.argument(3, "boundary_check")};
  if (!given.pointer || !given.value)
    return {};
  auto [place, type] = access(k, given, call.span);
  emit_op(k, ir::Store{std::move(place), operand_of(k, given.value)}, type, call.span);
  return none(k.cx, call.span);
}

Value atomic(Compiler& k, const Call& call) {
  const std::string_view update = call.name.substr(call.name.find('_') + 1);
  const Operands given{call.argument(0, "pointer"), call.argument(update == "cas" ? 2 : 1, "val"),
                       update == "cas" ? Value() : call.argument(2, "mask")};
  if (!given.pointer || !given.value)
    return {};
  auto [place, type] = access(k, given, call.span);
  return emit(k, ir::Atomic{std::string(update), std::move(place), operand_of(k, given.value)},
              type, call.span);
}

Value make_block_pointer(Compiler& k, const Call& call) {
  const Span span = call.span;
  if (is_since(k.cx, {3, 9, 0}, span) && !is_for_fork(k.cx, span)) {
    k.reject(span, BlockPointerMisfit{BlockPointerMisfit::Kind::Removed, span});
    return emit_opaque(k, call.name, call.positional, span);
  }
  Tile pointer = as_tile(k, call.argument(0, "base"));
  const auto block = items_in(k, call.argument(4, "block_shape"));
  pointer.shape = block ? static_shape(k, tuple(k.cx, *block), "a `block_shape`", span) : nullptr;
  pointer.is_block_pointer = true;
  pointer.is_run_time = true;
  pointer.passed = nullptr;
  ir::BlockPointer node{{pointer.op}};
  if (pointer.shape) {
    const std::int64_t rank = std::ssize(*pointer.shape);
    const auto extents =
        operands_for(k, per_axis(k, call.argument(1, "shape"), "shape", rank, span), rank, span);
    const auto strides = operands_for(
        k, per_axis(k, call.argument(2, "strides"), "strides", rank, span), rank, span);
    const auto offsets = offsets_in(k, call.argument(3, "offsets"), rank, span);
    check_order(k, call.argument(5, "order"), rank, span);
    for (const auto& [extent, stride, offset] : llvm::zip(extents, strides, offsets))
      node.operands.insert(node.operands.end(), {extent, stride, offset});
  }
  return emit(k, std::move(node), pointer, span);
}

Value advance(Compiler& k, const Call& call) {
  const Tile pointer = as_tile(k, call.argument(0, "base"));
  if (!pointer.is_block_pointer)
    return emit_opaque(k, call.name, call.positional, call.span);
  ir::Advance node{{pointer.op}};
  if (pointer.shape)
    llvm::append_range(node.operands, offsets_in(k, call.argument(1, "offsets"),
                                                 std::ssize(*pointer.shape), call.span));
  return emit(k, std::move(node), pointer, call.span);
}

/// Only its shape is checked.
Value make_descriptor(Compiler& k, const Call& call) {
  static_shape(k, call.argument(3, "block_shape"), "a `block_shape`", call.span);
  return {};
}

} // namespace kernlint::triton::intrinsics
