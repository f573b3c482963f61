// The functions that give a tensor: factories, views, conversions and all the rest.
#include "analyzer/frameworks/torch/torch.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::libtorch {
namespace {

using namespace cpp;

constexpr std::int64_t int64 = 4;
constexpr std::int64_t boolean = 11;

/// The arguments after the tensor that a function is about.
std::span<const Argument> rest_of(const Call& call) {
  return std::span(call.arguments).subspan(call.object.node || call.arguments.empty() ? 0 : 1);
}

void copy_shape(Context& cx, TensorState& from, TensorState& to) {
  to.rank = from.rank;
  to.count = count_of(cx, from);
  // Both must give the same symbol for an extent that is asked for later.
  for (const std::int64_t axis : {0, 1, 2, 3, -1, -2}) {
    if (const auto rank = from.rank.constant(); !rank || (axis >= 0 && axis < *rank))
      extent_of(cx, from, axis);
  }
  to.extents = from.extents;
}

/// An extent of -1 is worked out by PyTorch, and is left unknown.
void read_shape(Context& cx, const Value& list, TensorState& tensor) {
  if (TensorState* other = find_tensor(cx, list))
    return copy_shape(cx, *other, tensor);
  if (!list.as<Object>())
    return;
  Shape shape;
  for (const Value& item : llvm::make_second_range(*list.as<Object>()->fields))
    shape.push_back(item.constant().value_or(0) < 0 ? Size::unknown() : item.size());
  set_shape(tensor, shape);
}

Value finish(Context& cx, const Call& call, TensorState made, const Options& options) {
  made.dtype = options.dtype.value_or(made.dtype);
  made.device = options.device.value_or(made.device);
  made.is_pinned = options.is_pinned;
  made.is_contiguous = options.has_layout ? Size::unknown() : made.is_contiguous;
  const Value tensor = make_tensor(cx, std::move(made), call.span);
  allocation_of(tensor)->starts_unwritten =
      is_one_of(short_name(call.name), "empty empty_like new_empty");
  return tensor;
}

/// The default dtype is a setting that Python can change, so it is not taken to be `float32`.
Value create(Context& cx, const Call& call) {
  TensorState made{.device = cpu, .is_contiguous = 1};
  if (short_name(call.name) == "arange")
    made.rank = 1;
  else
    read_shape(cx, value_of(cx, call, 0), made);
  return finish(cx, call, std::move(made), options_in(cx, std::span(call.arguments).subspan(1)));
}

Value create_like(Context& cx, const Call& call) {
  TensorState& model = subject_of(cx, call);
  TensorState made{.dtype = model.dtype, .device = model.device, .is_contiguous = 1};
  std::span<const Argument> rest = rest_of(call);
  if (short_name(call.name).starts_with("new_")) {
    read_shape(cx, value_of(cx, rest.front()), made);
  } else {
    copy_shape(cx, model, made);
    // The copy of a strided tensor may or may not keep its strides.
    made.is_contiguous = constant_on_path(cx, model.is_contiguous) == 1 ? 1 : Size::unknown();
  }
  return finish(cx, call, std::move(made), options_in(cx, rest));
}

Value convert_tensor(Context& cx, const Call& call) {
  TensorState& source = subject_of(cx, call);
  const std::string_view name = short_name(call.name);
  TensorState made{.dtype = source.dtype,
                   .device = name == "cpu"    ? cpu
                             : name == "cuda" ? gpu
                                              : source.device};
  copy_shape(cx, source, made);
  source.is_layout_checked |= name == "contiguous";
  if (name == "contiguous" || constant_on_path(cx, source.is_contiguous) == 1)
    made.is_contiguous = 1;
  Options options = options_in(cx, rest_of(call));
  options.is_pinned |= source.is_pinned || name == "pin_memory";
  return finish(cx, call, std::move(made), options);
}

Value reshape(Context& cx, const Call& call) {
  TensorState& source = subject_of(cx, call);
  TensorState made{.device = source.device};
  const Argument& argument = rest_of(call).front();
  if (is_integral(plain(cx.unit, argument.node->type))) {
    made.dtype = value_of(cx, argument).size();
  } else {
    made.dtype = source.dtype;
    read_shape(cx, value_of(cx, argument), made);
    made.count = count_of(cx, source);
  }
  made.is_contiguous = constant_on_path(cx, source.is_contiguous) == 1 ? 1 : Size::unknown();
  source.handle->starts_unwritten = false;
  return finish(cx, call, std::move(made), {.is_pinned = source.is_pinned});
}

/// Whether an operation certainly leaves gaps or a new order in a contiguous tensor, unless an
/// extent happens to be 1.
bool makes_strided(Context& cx, const Call& call, TensorState& source) {
  const std::string_view name = short_name(call.name);
  const std::span<const Argument> rest = rest_of(call);
  const auto number = [&](std::size_t i) {
    return i < rest.size() ? value_of(cx, rest[i]).constant() : std::nullopt;
  };
  const auto is_one = [](const auto& entry) { return entry.second == 1; };
  if (constant_on_path(cx, source.is_contiguous) != 1 ||
      std::ranges::any_of(source.extents, is_one))
    return false;
  if (name == "permute") {
    const Value order = value_of(cx, rest.front());
    return order.as<Object>() &&
           std::ranges::any_of(*order.as<Object>()->fields, [](const auto& item) {
             return item.second.constant() > static_cast<std::int64_t>(item.first);
           });
  }
  return (name == "t" && source.rank != 1) || (name == "select" && number(0) > 0) ||
         (name == "transpose" && number(0) && number(1) && number(0) != number(1));
}

Size dtype_after(Context& cx, const Call& call, const TensorState& source) {
  const std::string_view name = short_name(call.name);
  const std::optional<std::int64_t> code = constant_on_path(cx, source.dtype);
  if (is_one_of(
          name,
          "t transpose permute movedim select slice narrow squeeze unsqueeze flatten unflatten "
          "expand expand_as reshape_as view_as repeat tile flip roll gather index index_select "
          "masked_select neg relu tril triu amax amin"))
    return source.dtype;
  if (is_one_of(name, "argmax argmin argsort nonzero count_nonzero"))
    return int64;
  if (is_one_of(name, "eq ne lt le gt ge isnan isinf isfinite logical_and logical_or logical_not "
                      "operator== operator!= operator< operator<= operator> operator>="))
    return boolean;
  if (!is_one_of(name, "sum cumsum prod cumprod"))
    return Size::unknown();
  for (const Argument& argument : rest_of(call)) {
    const Type& type = plain(cx.unit, unwrapped(cx.unit, *argument.node).type);
    if (type.spelling.find("ScalarType") != std::string::npos || type.kind == Type::Kind::Unknown)
      return value_of(cx, argument).size();
  }
  // Integers and booleans are summed in 64 bits.
  return !code ? Size::unknown() : *code <= int64 || *code == boolean ? int64 : *code;
}

Value change_in_place(Context& cx, const Call& call, TensorState& tensor) {
  const std::string_view name = short_name(call.name);
  if (name.ends_with("_out") ||
      is_one_of(name, "resize_ resize_as_ set_ squeeze_ unsqueeze_ t_ transpose_ as_strided_")) {
    const TensorState& fresh = tensor_of(cx, {});
    tensor = {.dtype = tensor.dtype,
              .device = tensor.device,
              .rank = fresh.rank,
              .is_contiguous = fresh.is_contiguous,
              .is_pinned = tensor.is_pinned,
              .may_mind_layout = true,
              .handle = tensor.handle};
  }
  return {Pointer{new_cell(cx, {}, {Handle{tensor.handle}})}};
}

/// Any other function. Its result lies on the device of its tensors, if they agree.
Value operate(Context& cx, const Call& call) {
  if (call.node.kind == Node::Kind::Construct)
    return make_tensor(cx, {}, call.span);
  const Node* subject = call.object.node         ? call.object.node
                        : call.arguments.empty() ? nullptr
                                                 : call.arguments[0].node;
  if (!subject || !is_tensor(cx.unit, subject->type)) {
    call_unknown(cx, call);
    return call.node.is_lvalue ? Value() : make_tensor(cx, {}, call.span);
  }
  TensorState& source = subject_of(cx, call);
  source.handle->starts_unwritten = false;
  if (call.node.is_lvalue)
    return change_in_place(cx, call, source);
  TensorState made{.dtype = dtype_after(cx, call, source),
                   .device = source.device,
                   .is_contiguous = makes_strided(cx, call, source) ? 0 : Size::unknown()};
  for (const Argument& argument : rest_of(call)) {
    if (is_tensor(cx.unit, unwrapped(cx.unit, *argument.node).type) &&
        tensor_of(cx, value_of(cx, argument)).device != made.device)
      made.device = Size::unknown();
  }
  if (is_one_of(short_name(call.name), "t transpose permute cumsum cumprod"))
    made.rank = source.rank;
  return finish(cx, call, std::move(made), {.is_pinned = source.is_pinned});
}

} // namespace

void add_operations(Library& library) {
  library.makers["at::Tensor"] = library.makers["torch::stable::Tensor"] = operate;
  library.add("at::", "empty zeros ones full rand randn empty_symint arange", create);
  library.add("at::", "empty_like zeros_like ones_like full_like rand_like randn_like",
              create_like);
  library.add("at::Tensor::", "new_empty new_zeros new_ones new_full", create_like);
  library.add("torch::stable::", "empty_like new_empty new_zeros", create_like);
  library.add("at::Tensor::", "to toType type_as cpu cuda contiguous clone detach pin_memory",
              convert_tensor);
  library.add("torch::stable::", "contiguous clone", convert_tensor);
  for (const std::string_view scope : {"at::Tensor::", "torch::stable::"})
    library.add(scope, "view reshape", reshape);
}

} // namespace kernlint::libtorch
