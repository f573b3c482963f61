// What a launch must mind when its arguments come from tensors: layout, stream and device.
#include "analyzer/frameworks/torch/torch.h"

namespace kernlint::libtorch {
namespace {

using namespace cpp;

constexpr std::string_view device_selected = "torch-device-selected";

void note_selection(Context& cx, const Call& call, bool is_understood) {
  const std::string_view name = short_name(call.name);
  const bool selects = is_one_of(name, "CUDAGuard OptionalCUDAGuard CUDAStreamGuard DeviceGuard "
                                       "OptionalDeviceGuard set_device cudaSetDevice hipSetDevice");
  if (!cx.lowering && (selects || !is_understood) && !find_event(cx, device_selected))
    cx.state.events.push_back({device_selected});
}

bool is_called_from_python(const Context& cx) {
  const Function& root = cx.unit[root_function(cx)];
  return cx.unit.bound_functions.contains(std::string(short_name(root.name)));
}

/// The parameter of the root that this tensor came in by, or null.
const Variable* parameter_of(const Context& cx, const TensorState& tensor) {
  for (const VariableId id : cx.unit[root_function(cx)].parameters) {
    if (!tensor.handle->origin && tensor.handle->holder == id)
      return &cx.unit[id];
  }
  return nullptr;
}

Span find_checked_parameter(Context& cx) {
  for (const TensorState& other : all_tensors(cx)) {
    if (const Variable* parameter = other.is_layout_checked ? parameter_of(cx, other) : nullptr)
      return cx.unit.span(parameter->range);
  }
  return {};
}

void check_layout(Context& cx, const Launching& launch, const Argument& argument,
                  const TensorState& tensor) {
  const Place& place = *target_of(cx, argument.value);
  if (tensor.may_mind_layout || !place.subscripts || place.subscripts->empty() ||
      constant_on_path(cx, tensor.is_contiguous) == 1)
    return;
  FlatUse use{cx.unit.span(*argument.node), std::string(short_name(cx.unit[launch.kernel].name)),
              tensor.handle->name};
  const Variable* parameter = parameter_of(cx, tensor);
  if (tensor.is_contiguous == 0) {
    use.view = tensor.handle->origin;
  } else if (parameter && !tensor.is_layout_checked && tensor.count != 1 &&
             is_called_from_python(cx)) {
    use.parameter = cx.unit.span(parameter->range);
    use.checked_sibling = find_checked_parameter(cx);
  } else {
    return;
  }
  record_unless_speculative(cx, std::move(use));
}

void check_launch(Context& cx, const Launching& launch) {
  const TensorState* first = nullptr;
  for (const Argument& argument : launch.arguments) {
    if (const TensorState* tensor = find_tensor(cx, argument.value)) {
      first = first ? first : tensor;
      check_layout(cx, launch, argument, *tensor);
    }
  }
  if (first)
    record_unless_speculative(
        cx, TensorLaunch{launch.span, std::string(short_name(cx.unit[launch.kernel].name)),
                         first->handle->name,
                         launch.stream.as<Null>() && !launch.stream.as<Null>()->is_unset,
                         !first->device.constant() && is_called_from_python(cx) &&
                             !find_event(cx, device_selected)});
}

} // namespace

void add_launches(Library& library) {
  library.on_call.push_back(note_selection);
  library.on_launch.push_back(check_launch);
  library.add("gpuAtomic", "Add AddNoReturn Mul Min Max", [](Context& cx, const Call& call) {
    const Value address = value_of(cx, call, 0);
    return emit_atomic(cx, call.name.substr(std::size("gpuAtomic") - 1, 3), address,
                       value_of(cx, call, 1), call.node.type, call.span);
  });
}

} // namespace kernlint::libtorch
