// Pointers and accessors to the memory of a tensor.
#include "analyzer/frameworks/torch/torch.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::libtorch {
namespace {

using namespace cpp;

Memory memory_of(const Context& cx, const TensorState& tensor) {
  const std::optional<std::int64_t> device = constant_on_path(cx, tensor.device);
  return device == gpu                       ? Memory::Device
         : device != cpu || tensor.is_pinned ? Memory::Unknown
                                             : Memory::Host;
}

/// `key` tells the memories of one tensor apart: the size of an element, or minus the rank.
Allocation* memory_for(Context& cx, TensorState& tensor, std::int64_t key, Shape shape,
                       std::int64_t bytes) {
  const Memory memory = memory_of(cx, tensor);
  Allocation*& allocation = tensor.memories[{memory, key}];
  if (!allocation) {
    allocation = allocate(cx, *tensor.handle);
    allocation->memory = memory;
  }
  allocation->element_bytes = bytes;
  allocation->shape = std::move(shape);
  allocation->starts_unwritten = tensor.handle->starts_unwritten;
  return allocation;
}

/// PyTorch raises unless the dtype and the rank are those that are asked for, so they are
/// afterwards.
void check_type(Context& cx, const Call& call, TensorState& tensor, TypeId element,
                std::optional<std::int64_t> rank) {
  const std::optional<std::int64_t> wanted = code_of(cx.unit, element);
  const std::optional<std::int64_t> dtype = constant_on_path(cx, tensor.dtype);
  const std::optional<std::int64_t> own_rank = constant_on_path(cx, tensor.rank);
  const bool is_in_lambda = cx.unit[cx.frame->function].kind == Function::Kind::Lambda;
  if (dtype || own_rank)
    record_unless_speculative(
        cx, TypedAccess{
                call.span, tensor.handle->name, std::string(dtype_name(wanted.value_or(-1))),
                std::string(dtype_name(dtype.value_or(-1))), rank, own_rank, tensor.handle->origin,
                is_in_lambda && !tensor.dtype.constant(), tensor.python_call});
  if (wanted && !dtype)
    llvm::append_range(cx.state.bounds, equality(tensor.dtype, *wanted));
  if (rank && !own_rank)
    llvm::append_range(cx.state.bounds, equality(tensor.rank, *rank));
}

Value take_pointer(Context& cx, const Call& call) {
  TensorState& tensor = subject_of(cx, call);
  if (plain(cx.unit, call.node.type).kind == Type::Kind::Record)
    return {Handle{tensor.handle}};
  const TypeId element = cx.unit[call.node.type].element;
  check_type(cx, call, tensor, element, std::nullopt);
  const std::int64_t bytes = cx.unit[element].bytes > 0
                                 ? cx.unit[element].bytes
                                 : dtype_bytes(constant_on_path(cx, tensor.dtype).value_or(-1));
  // Strides may lead past the number of elements.
  const Size count =
      tensor.strides.empty() && tensor.is_contiguous != 0 ? count_of(cx, tensor) : Size::unknown();
  return pointer_to(cx, memory_for(cx, tensor, bytes, {count}, bytes), call.span);
}

std::optional<std::int64_t> rank_of(const Unit& unit, TypeId accessor) {
  const std::vector<TypeId>& arguments = record_of(unit, accessor).arguments;
  return arguments.size() > 1 && unit[arguments[1]].kind == Type::Kind::Constant
             ? std::optional(unit[arguments[1]].count)
             : std::nullopt;
}

/// An accessor points into the memory, with the subscripts that it has been given so far.
Value accessor_for(Context& cx, Allocation* allocation, Span span) {
  return {Pointer{add_place(cx, {.allocation = allocation, .subscripts = Values()})}, span};
}

Value take_accessor(Context& cx, const Call& call) {
  TensorState& tensor = subject_of(cx, call);
  const std::optional<std::int64_t> rank = rank_of(cx.unit, call.node.type);
  if (!rank)
    return {};
  const TypeId element = record_of(cx.unit, call.node.type).arguments[0];
  check_type(cx, call, tensor, element, rank);
  const std::optional<Shape> shape = shape_of(cx, tensor);
  if (!shape || std::ssize(*shape) != *rank)
    return {};
  return accessor_for(cx, memory_for(cx, tensor, -*rank - 1, *shape, cx.unit[element].bytes),
                      call.span);
}

Value foreign_accessor(Context& cx, TypeId type) {
  Allocation* allocation = allocate(cx, {});
  if (const std::optional<std::int64_t> rank = rank_of(cx.unit, type)) {
    allocation->shape.emplace();
    for (std::int64_t axis = 0; axis < *rank; ++axis)
      allocation->shape->push_back(cx.sizes.symbol("?", {0}));
  }
  return accessor_for(cx, allocation, {});
}

Shape accessor_shape(Context& cx, TypeId type, const Value& accessor) {
  const auto rank =
      static_cast<std::size_t>(std::max<std::int64_t>(rank_of(cx.unit, type).value_or(0), 0));
  const Allocation* memory = allocation_of(accessor);
  return memory && memory->shape && memory->shape->size() == rank ? *memory->shape
                                                                  : Shape(rank, Size::unknown());
}

Value subscript(Context& cx, const Call& call) {
  Place place = *target_of(cx, value_of(cx, call.object));
  if (const Value index = value_of(cx, call, 0); place.subscripts)
    place.subscripts->push_back(index);
  return {Pointer{add_place(cx, std::move(place))}, call.span};
}

Value accessor_extent(Context& cx, const Call& call) {
  const Place& place = *target_of(cx, value_of(cx, call.object));
  const std::optional<std::int64_t> axis = constant_at_launch(cx, value_of(cx, call, 0));
  if (!axis || *axis < 0 || !place.allocation || !place.allocation->shape || !place.subscripts)
    return {};
  const std::size_t position = *axis + place.subscripts->size();
  const Shape& shape = *place.allocation->shape;
  return position < shape.size() ? integer(shape[position], call.span) : Value();
}

Value accessor_data(Context& cx, const Call& call) {
  return {Pointer{add_place(cx, {.allocation = allocation_of(value_of(cx, call.object))})},
          call.span};
}

} // namespace

void add_memory(Library& library) {
  library.add("at::Tensor::", "data_ptr mutable_data_ptr const_data_ptr data", take_pointer);
  library.add(
      "at::Tensor::",
      "accessor packed_accessor packed_accessor32 packed_accessor64 generic_packed_accessor",
      take_accessor);
  library.input_shapes["at::GenericPackedTensorAccessor"] = accessor_shape;
  for_each_word("at::TensorAccessor at::GenericPackedTensorAccessor", [&](std::string_view name) {
    library.handles[name] = foreign_accessor;
    library.add(concat(name, "::"), "operator[]", subscript);
    library.add(concat(name, "::"), "size", accessor_extent);
    library.add(concat(name, "::"), "data", accessor_data);
  });
}

} // namespace kernlint::libtorch
