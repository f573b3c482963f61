// The state of a tensor, and the methods that ask about it.
#include "analyzer/frameworks/torch/torch.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::libtorch {
namespace {

using namespace cpp;

struct Tensors {
  std::deque<TensorState> all;
  /// By its handle, and by each of its memories.
  std::map<const Allocation*, TensorState*> owners;
};

Value foreign_tensor(Context& cx, TypeId /*type*/) { return make_tensor(cx, {}, {}); }

std::string name_of(const TensorState& tensor, std::string_view property) {
  return tensor.handle->name.empty() ? "?" : concat(tensor.handle->name, '.', property);
}

Size on_path(const Context& cx, Size size) {
  const std::optional<std::int64_t> constant = constant_on_path(cx, size);
  return constant ? *constant : size;
}

std::int64_t normalized(const Context& cx, const TensorState& tensor, std::int64_t axis) {
  const std::optional<std::int64_t> rank = constant_on_path(cx, tensor.rank);
  return axis < 0 && rank && !tensor.extents.contains(axis) ? axis + *rank : axis;
}

Size stride_of(Context& cx, TensorState& tensor, std::int64_t axis) {
  tensor.may_mind_layout = true;
  axis = normalized(cx, tensor, axis);
  const std::optional<Shape> shape =
      tensor.is_contiguous == 1 ? shape_of(cx, tensor) : std::nullopt;
  if (shape && axis >= 0 && axis < std::ssize(*shape))
    return element_count(Shape(shape->begin() + axis + 1, shape->end()));
  if (!tensor.strides.contains(axis))
    tensor.strides[axis] = cx.sizes.symbol(name_of(tensor, concat("stride(", axis, ')')), {0});
  return tensor.strides[axis];
}

Model along_axis(Size (*find)(Context&, TensorState&, std::int64_t)) {
  return [find](Context& cx, const Call& call) {
    TensorState& tensor = subject_of(cx, call);
    tensor.may_mind_layout |= find == stride_of;
    const auto axis = short_name(call.name) == "back"    ? -1
                      : short_name(call.name) == "front" ? 0
                                                         : value_of(cx, call, 0).constant();
    return axis ? integer(find(cx, tensor, *axis), call.span) : Value();
  };
}

Model property(Size TensorState::* member) {
  return [member](Context& cx, const Call& call) {
    return integer(on_path(cx, subject_of(cx, call).*member), call.span);
  };
}

Value test_contiguity(Context& cx, const Call& call) {
  TensorState& tensor = subject_of(cx, call);
  tensor.is_layout_checked = true;
  // Any other argument is a memory format such as `ChannelsLast`.
  tensor.may_mind_layout |= value_of(cx, call, 0).constant() != 0;
  return tensor.may_mind_layout ? Value() : integer(tensor.is_contiguous, call.span);
}

Size element_bytes(const Context& cx, const TensorState& tensor) {
  const std::int64_t bytes = dtype_bytes(constant_on_path(cx, tensor.dtype).value_or(-1));
  return bytes == 0 ? Size::unknown() : bytes;
}

/// `sizes()` stands for the tensor itself, and a list in braces for its items.
Value read_list(Context& cx, const Call& call) {
  const Value list = value_of(cx, call.object);
  const bool is_size = short_name(call.name) == "size";
  if (TensorState* tensor = find_tensor(cx, list))
    return is_size ? integer(on_path(cx, tensor->rank)) : along_axis(extent_of)(cx, call);
  const auto* items = list.as<Object>();
  if (!items || is_size)
    return items ? integer(std::ssize(*items->fields)) : Value();
  const auto item =
      items->fields->find(static_cast<VariableId>(value_of(cx, call, 0).constant().value_or(-1)));
  return item == items->fields->end() ? Value() : item->second;
}

Value make_list(Context& cx, const Call& call) {
  const Node* first = call.arguments.size() == 1 ? call.arguments[0].node : nullptr;
  if (first && is_integral(plain(cx.unit, first->type)))
    return make_object(cx, {{VariableId(), value_of(cx, call, 0)}});
  if (!first || as_written(cx.unit, *first).kind != Node::Kind::List)
    return {};
  return call.arguments[0].place ? peek(cx, *call.arguments[0].place) : call.arguments[0].value;
}

/// Code out of sight may check the layout of a tensor, or resize one that it may change.
void note_handover(Context& cx, const Call& call, bool is_understood) {
  if (cx.lowering || (is_understood && call.name != "at::TensorArg::TensorArg"))
    return;
  for (const Argument& argument : call.arguments) {
    const Value value = argument.place ? peek(cx, *argument.place) : argument.value;
    if (TensorState* tensor = value.as<Handle>() ? find_tensor(cx, value) : nullptr) {
      tensor->may_mind_layout = true;
      tensor->handle->starts_unwritten = false;
    }
  }
}

} // namespace

bool is_tensor(const Unit& unit, TypeId type) {
  return is_one_of(record_of(unit, type).name, "at::Tensor torch::stable::Tensor");
}

Value make_tensor(Context& cx, TensorState state, Span origin) {
  const auto complete = [&](Size& property, Interval range) {
    property = property.is_unknown() ? cx.sizes.symbol("?", range) : property;
  };
  complete(state.dtype, {0});
  complete(state.device, {0});
  complete(state.rank, {0});
  complete(state.is_contiguous, {0, 1});
  state.handle = allocate(cx, {.origin = origin, .is_tensor = true});
  auto& tensors = state_of<Tensors>(cx);
  tensors.owners[state.handle] = &tensors.all.emplace_back(state);
  return {Handle{state.handle}, origin};
}

TensorState* find_tensor(Context& cx, const Value& value) {
  const Allocation* allocation = allocation_of(value);
  if (!allocation || !allocation->is_tensor)
    return nullptr;
  auto& tensors = state_of<Tensors>(cx);
  if (const auto known = tensors.owners.find(allocation); known != tensors.owners.end())
    return known->second;
  const auto owner = std::ranges::find_if(tensors.all, [&](const TensorState& tensor) {
    return llvm::is_contained(llvm::make_second_range(tensor.memories), allocation);
  });
  return owner == tensors.all.end() ? nullptr : tensors.owners[allocation] = &*owner;
}

TensorState& tensor_of(Context& cx, const Value& value) {
  if (TensorState* known = find_tensor(cx, value))
    return *known;
  TensorState& made = *find_tensor(cx, make_tensor(cx, {}, {}));
  // A handle that stands for either of two tensors keeps its state from here on.
  if (const auto* handle = value.as<Handle>(); handle && handle->allocation->is_merged) {
    handle->allocation->is_tensor = true;
    made.handle->name = handle->allocation->name;
    state_of<Tensors>(cx).owners[handle->allocation] = &made;
  }
  return made;
}

const std::deque<TensorState>& all_tensors(Context& cx) { return state_of<Tensors>(cx).all; }

TensorState& subject_of(Context& cx, const Call& call) {
  return tensor_of(cx, call.object.node ? value_of(cx, call.object) : value_of(cx, call, 0));
}

void set_shape(TensorState& tensor, const Shape& shape) {
  tensor.rank = std::ssize(shape);
  for (const auto [axis, extent] : llvm::enumerate(shape)) {
    if (!extent.is_unknown())
      tensor.extents[static_cast<std::int64_t>(axis)] = extent;
  }
}

Size extent_of(Context& cx, TensorState& tensor, std::int64_t axis) {
  axis = normalized(cx, tensor, axis);
  if (!tensor.extents.contains(axis))
    tensor.extents[axis] = cx.sizes.symbol(name_of(tensor, concat("size(", axis, ')')), {0});
  return on_path(cx, tensor.extents[axis]);
}

std::optional<Shape> shape_of(Context& cx, TensorState& tensor) {
  constexpr std::int64_t max_rank = 16;
  const std::optional<std::int64_t> rank = constant_on_path(cx, tensor.rank);
  if (!rank || *rank > max_rank)
    return std::nullopt;
  Shape shape;
  for (std::int64_t axis = 0; axis < *rank; ++axis)
    shape.push_back(
        extent_of(cx, tensor, tensor.extents.contains(axis - *rank) ? axis - *rank : axis));
  return shape;
}

Size count_of(Context& cx, TensorState& tensor) {
  if (const std::optional<Shape> shape =
          tensor.count.is_unknown() ? shape_of(cx, tensor) : std::nullopt)
    return element_count(*shape);
  if (tensor.count.is_unknown())
    tensor.count = cx.sizes.symbol(name_of(tensor, "numel()"), {0});
  return tensor.count;
}

void add_properties(Library& library) {
  library.handles["at::Tensor"] = library.handles["torch::stable::Tensor"] = foreign_tensor;
  library.on_call.push_back(note_handover);
  const auto add = [&](std::string_view names, const Model& model) {
    library.add("at::Tensor::", names, model);
  };
  add("dim ndimension", property(&TensorState::rank));
  add("scalar_type dtype", property(&TensorState::dtype));
  add("device", property(&TensorState::device));
  add("size sym_size", along_axis(extent_of));
  add("stride", along_axis(stride_of));
  add("is_contiguous", test_contiguity);
  add("numel sym_numel", [](Context& cx, const Call& call) {
    return integer(count_of(cx, subject_of(cx, call)), call.span);
  });
  add("element_size itemsize nbytes", [](Context& cx, const Call& call) {
    TensorState& tensor = subject_of(cx, call);
    const Size bytes =
        element_bytes(cx, tensor) * (short_name(call.name) == "nbytes" ? count_of(cx, tensor) : 1);
    return bytes.is_unknown() ? Value()
                              : Value{Integer{.size = bytes, .is_bytes = true}, call.span};
  });
  add("sizes sym_sizes",
      [](Context& cx, const Call& call) { return Value{Handle{subject_of(cx, call).handle}}; });
  add("strides is_non_overlapping_and_dense suggest_memory_format",
      [](Context& cx, const Call& call) {
        subject_of(cx, call).may_mind_layout = true;
        return Value();
      });
  library.add("c10::ArrayRef::", "ArrayRef", make_list);
  library.add("c10::ArrayRef::", "operator[] at front back size", read_list);
}

} // namespace kernlint::libtorch
