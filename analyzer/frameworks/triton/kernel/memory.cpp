// Loads, stores and atomics, through plain pointers and through block pointers.
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <numeric>

namespace kernlint::triton {
namespace {

using Misfit = BlockPointerMisfit::Kind;

/// A number stands for a tuple of one.
std::optional<Values> items_in(Compiler& k, Value value) {
  if (is_sequence(value))
    return known_items(k.cx, value);
  const Tile* tile = tile_in(value);
  return value.as<Number>() || (tile && tile->is_run_time && !tile->host)
             ? std::optional(Values{value})
             : std::nullopt;
}

/// Gives them if there is one for each axis.
std::optional<Values> per_axis(Compiler& k, Value value, std::string_view name, std::int64_t rank,
                               Span span) {
  auto items = items_in(k, value);
  if (!items || std::ssize(*items) == rank)
    return items;
  k.reject(span,
           BlockPointerMisfit{Misfit::Length, span, std::string(name), std::ssize(*items), rank});
  return std::nullopt;
}

void move_by(Compiler& k, Tile& pointer, const std::optional<Values>& offsets, Span span) {
  if (!offsets)
    pointer.index = Size::unknown();
  for (const auto& [stride, given] : llvm::zip(*pointer.strides, offsets.value_or(Values()))) {
    const Tile offset = as_tile(k, settle(k, given, span));
    if (offset.dtype == dtypes::int64 && !k.allows(releases_since(3, 8), span))
      k.reject(span, BlockPointerMisfit{.kind = Misfit::WideOffset,
                                        .span = span,
                                        .value = offset.type(given.origin)});
    pointer.ids |= offset.ids;
    pointer.index = pointer.index + (index_of(k, offset) * stride);
  }
}

Value make_block_pointer(Compiler& k, const Call& call) {
  if (is_since(k.cx, {3, 9, 0}, call.span) && !is_for_fork(k.cx, call.span)) {
    k.reject(call.span, BlockPointerMisfit{Misfit::Removed, call.span});
    return hold(k, anything(call.positional), call.span);
  }
  Tile pointer = as_tile(k, call.argument(0, "base"));
  const Value block = call.argument(4, "block_shape");
  const auto extents = items_in(k, block);
  pointer.shape =
      extents ? static_shape(k, tuple(k.cx, *extents), "a `block_shape`", call.span) : std::nullopt;
  pointer.strides.emplace();
  pointer.host = {};
  pointer.is_run_time = true;
  if (!pointer.shape) {
    move_by(k, pointer, std::nullopt, call.span);
    return hold(k, std::move(pointer), call.span);
  }
  const std::int64_t rank = std::ssize(*pointer.shape);
  per_axis(k, call.argument(1, "shape"), "shape", rank, call.span);
  const auto strides = per_axis(k, call.argument(2, "strides"), "strides", rank, call.span);
  for (const Value stride : strides.value_or(Values(pointer.shape->size())))
    pointer.strides->push_back(index_of(k, as_tile(k, stride)));
  move_by(k, pointer, per_axis(k, call.argument(3, "offsets"), "offsets", rank, call.span),
          call.span);
  for (const auto& [lane, stride] : llvm::zip(k.lanes, llvm::reverse(*pointer.strides)))
    pointer.index = pointer.index + (lane * stride);
  std::set<std::int64_t> order;
  for (const Value axis :
       per_axis(k, call.argument(5, "order"), "order", rank, call.span).value_or(Values())) {
    const auto constant = as_constant(k.cx, axis);
    if (constant && (*constant < 0 || *constant >= rank || !order.insert(*constant).second))
      k.reject(call.span,
               BlockPointerMisfit{.kind = Misfit::Order, .span = call.span, .rank = rank});
  }
  return hold(k, std::move(pointer), call.span);
}

Value advance(Compiler& k, const Call& call) {
  Tile pointer = as_tile(k, call.argument(0, "base"));
  if (!pointer.strides)
    return hold(k, anything(call.positional), call.span);
  move_by(k, pointer,
          pointer.shape ? per_axis(k, call.argument(1, "offsets"), "offsets",
                                   std::ssize(*pointer.shape), call.span)
                        : std::nullopt,
          call.span);
  return hold(k, std::move(pointer), call.span);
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
  const auto reject = [&](Misfit kind, std::int64_t number = 0, Type value = {}) {
    k.reject(span, BlockPointerMisfit{kind, span, "", number,
                                      pointer.shape ? std::ssize(*pointer.shape) : 0,
                                      pointer.type(given.pointer.origin), std::move(value)});
  };
  if (given.mask || given.other)
    reject(Misfit::Masked);
  for (const Value axis : items_in(k, given.boundary).value_or(Values())) {
    const auto constant = as_constant(k.cx, axis);
    if (constant && pointer.shape && (*constant < 0 || *constant >= std::ssize(*pointer.shape)))
      reject(Misfit::BoundaryAxis, *constant);
  }
  const Tile* value = tile_in(given.value);
  if (value &&
      ((value->is_block() && pointer.shape && shapes_differ(*value->shape, *pointer.shape)) ||
       (value->dtype.is_known() && pointer.dtype.is_known() && value->dtype != pointer.dtype &&
        !k.allows(releases_since(3, 8), span))))
    reject(Misfit::Stored, 0, value->type(given.value.origin));
}

/// Gives the shape of the access.
std::optional<Shape> check_plain_access(Compiler& k, const Tile& pointer, const Operands& given,
                                        Span span) {
  if (given.other && !given.mask && (is_static(k, given.other) || tile_in(given.other)))
    k.reject(span, LoneOther{span});
  if (!items_in(k, given.boundary).value_or(Values()).empty() && pointer.base >= 0)
    k.reject(span, BlockPointerMisfit{Misfit::BoundaryOnPlain, span});
  Values all{given.pointer};
  for (const Value operand : {given.mask, given.other, given.value}) {
    const Tile* tile = tile_in(operand);
    const auto is_wider = [](const auto& pair) {
      return std::get<0>(pair) == 1 && less(1, std::get<1>(pair)) == Truth::Yes;
    };
    const bool widens =
        tile && tile->is_block() && pointer.shape && pointer.base >= 0 &&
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
      return std::nullopt;
    }
    if (tile && (tile->shape || operand.data == given.mask.data))
      all.push_back(operand);
  }
  const auto shape = broadcast_all(k, all, false, span).shape;
  return given.value ? pointer.shape : shape;
}

Value access(Compiler& k, Access::Kind kind, Operands given, const Call& call) {
  if (!given.pointer || (kind != Access::Kind::Load && !given.value))
    return {};
  for (Value* operand : {&given.mask, &given.other, &given.boundary})
    *operand = operand->as<None>() ? Value() : *operand;
  Tile pointer = as_tile(k, given.pointer);
  if (pointer.quotient)
    k.reject(pointer.quotient, FloatOffset{pointer.quotient});
  if (pointer.base >= 0) {
    pointer.dtype = k.parameters[pointer.base].element;
    pointer.index = pointer.index - k.parameters[pointer.base].origin;
    pointer.is_pointer = true;
  }
  if (pointer.strides)
    check_block_access(k, pointer, given, call.span);
  else
    pointer.shape = check_plain_access(k, pointer, given, call.span);
  const Tile mask = given.mask ? as_tile(k, given.mask) : Tile{.mask = {{}, true}};
  if (pointer.overflow && std::ranges::all_of(k.levels, &Level::is_loop))
    k.report(pointer.overflow, IndexOverflow{pointer.overflow, call.span, pointer.largest});
  k.has_hidden_store |= kind != Access::Kind::Load && pointer.base < 0;

  Tile result{pointer.is_pointer && !pointer.dtype.is_bool() ? pointer.dtype : DType(),
              pointer.shape, true};
  result.ids = pointer.ids | mask.ids;
  if (result.is_scalar() && !result.dtype.is_float())
    result.index = new_loaded(k);
  if (kind == Access::Kind::Load) {
    result.loads = {{k.accesses.size()}};
    result.padding = padding_for(k, mask.mask, given.other, call.span);
    std::ranges::for_each(result.padding, [](Padding& padding) { padding.is_raw = true; });
  }
  const bool is_same_path = !k.accesses.empty() && k.accesses.back().path == k.cx.path;
  k.accesses.push_back({kind, call.name.substr(call.name.find('_') + 1), call.span,
                        std::move(pointer), mask.mask, mask.ids, as_tile(k, given.value), k.levels,
                        k.cx.path,
                        is_same_path ? k.accesses.back().assumptions : assumptions_here(k.cx)});
  return kind == Access::Kind::Store ? none(k.cx, call.span)
                                     : hold(k, std::move(result), call.span);
}

} // namespace

Value call_memory_function(Compiler& k, const Call& call) {
  const Value pointer = call.argument(0, "pointer");
  if (call.name == "load")
    return access(k, Access::Kind::Load,
                  {pointer,
                   {},
                   call.argument(1, "mask"),
                   call.argument(2, "other"),
                   call.argument(3, "boundary_check")},
                  call);
  if (call.name == "store")
    return access(k, Access::Kind::Store,
                  {pointer,
                   call.argument(1, "value"),
                   call.argument(2, "mask"),
                   {},
                   call.argument(3, "boundary_check")},
                  call);
  if (call.name == "atomic_cas")
    return access(k, Access::Kind::Atomic, {pointer, call.argument(2, "val")}, call);
  if (call.name.starts_with("atomic_"))
    return access(k, Access::Kind::Atomic,
                  {pointer, call.argument(1, "val"), call.argument(2, "mask")}, call);
  if (call.name == "make_tensor_descriptor")
    static_shape(k, call.argument(3, "block_shape"), "a `block_shape`", call.span);
  return call.name == "make_block_ptr" ? make_block_pointer(k, call)
         : call.name == "advance"      ? advance(k, call)
                                       : Value();
}

} // namespace kernlint::triton
