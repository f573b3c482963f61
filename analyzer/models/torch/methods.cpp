// The methods of a tensor.
#include "analyzer/models/torch/torch.h"
#include "analyzer/python/evaluator/constructs/calls.h"

namespace kernlint::torch {
namespace {

Value convert(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const std::string_view name = last_part(call.name);
  const ArrayType type = array_type(cx, self);
  DType dtype = dtype_called(name).is_known() ? dtype_called(name) : type.dtype;
  Device device = name == "cpu" ? Device::Host : name == "to" ? device_of(self) : Device::Unknown;
  if (is_one_of(name, "to type type_as")) {
    const Value last = call.positional.size() > 1 ? call.positional.back() : Value();
    const Value target = call.keyword("dtype") ? call.keyword("dtype") : last;
    dtype = !target || is_device(cx, target) ? dtype : dtype_argument(cx, target, Backend::Unknown);
    const Value first = call.argument(1, "device");
    // Any other first argument may be a dtype, a device, or a tensor that has both.
    if (first && !first.as<ScalarType>())
      device = call.keyword("device") || is_device(cx, first) ? device_or(cx, first, device)
                                                              : Device::Unknown;
  } else if (name != "cpu") {
    device = name == "cuda" ? Device::Accelerator : device_of(self);
  }
  // A caller may well pass one that is contiguous, and then this is the same tensor.
  if (name == "contiguous" && self.as<Unknown>() && call.keywords.empty())
    storage_of(cx, self).is_contiguous = true;
  const bool is_dense =
      !call.keyword("memory_format") && (name == "contiguous" || is_contiguous(cx, self));
  // It may be on that device already.
  const bool may_stay = device == device_of(self) || device_of(self) == Device::Unknown;
  if (dtype == type.dtype && name != "clone" && may_stay && is_dense == is_contiguous(cx, self))
    return self;
  return make_tensor(cx, type, dtype, {device, is_dense, is_padded(self)}, call.span);
}

Value reshape_tensor(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const Value only = call.positional.size() == 2 ? call.argument(1) : Value();
  // It may be a dtype, to view the bytes as.
  if (only && !is_sequence(only) && !is_scalar(cx, only) && call.name.ends_with("view"))
    return make_tensor(cx, {}, only.as<ScalarType>() ? dtype_or(cx, only, {}) : DType(),
                       {device_of(self)}, call.span);
  ArrayType type = shape_from(cx, call, 1);
  if (type.shape)
    type.shape = reshape(count_of(cx, self), *type.shape);
  return make_tensor(cx, type, array_type(cx, self).dtype,
                     {device_of(self), is_contiguous(cx, self), is_padded(self)}, call.span);
}

Value rearrange(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const std::string_view name = last_part(call.name);
  const ArrayType type = array_type(cx, self);
  std::optional<Shape> shape = type.shape;
  const auto axis = [&](std::size_t position, std::size_t rank) {
    const auto given = as_constant(cx, call.argument(position));
    return given ? normalize_axis(*given, rank) : std::nullopt;
  };
  const std::size_t rank = shape ? shape->size() : 0;
  if (name == "flatten" && call.positional.size() == 1 && call.keywords.empty())
    shape = {count_of(cx, self)};
  else if (name == "t" && rank == 2)
    std::swap(shape->front(), shape->back());
  else if (name == "transpose" && axis(1, rank) && axis(2, rank))
    std::swap((*shape)[*axis(1, rank)], (*shape)[*axis(2, rank)]);
  else if (name == "unsqueeze" && shape && axis(1, rank + 1))
    shape->insert(shape->begin() + static_cast<std::ptrdiff_t>(*axis(1, rank + 1)), 1);
  else
    shape.reset();
  return make_tensor(cx, {.shape = shape}, type.dtype,
                     {device_of(self),
                      is_one_of(name, "flatten unsqueeze squeeze") && is_contiguous(cx, self),
                      is_padded(self)},
                     call.span);
}

Value stride(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  if (const Value axis = call.argument(1, "dim")) {
    const auto constant = as_constant(cx, axis);
    return integer(cx, constant ? stride_of(cx, self, *constant) : Size::unknown(), call.span);
  }
  const auto shape = array_type(cx, self).shape;
  if (!shape)
    return make(cx, Tuple{.is_open = true}, call.span);
  Shape strides;
  for (std::int64_t axis = 0; axis < std::ssize(*shape); ++axis)
    strides.push_back(stride_of(cx, self, axis));
  return shape_tuple(cx, strides, call.span);
}

Value measure(Context& cx, const Call& call) {
  const Value self = call.argument(0);
  const std::string_view name = last_part(call.name);
  if (name == "is_contiguous")
    return boolean(
        cx,
        call.keywords.empty() && is_contiguous(cx, self)
            ? Condition::True
            : question(cx, self.data, nullptr, call.keywords.empty() ? "is_contiguous" : "?"),
        call.span);
  if (is_one_of(name, "numel nelement")) {
    // A message should call it what the user does.
    const Value count = describe_array(cx, self, "size", call.span);
    const OpenShape* open = array_type(cx, self).open;
    if (open && open->count && open->count->atom() &&
        cx.sizes.atom(*open->count->atom()).name == open->name + ".size")
      cx.sizes.rename(*open->count->atom(), open->name + ".numel()");
    return count;
  }
  if (name != "size")
    return describe_array(cx, self, "ndim", call.span);
  const Value shape = describe_array(cx, self, "shape", call.span);
  const Value axis = call.argument(1, "dim");
  return shape && axis ? subscript(cx, shape, axis, call.span) : shape;
}

/// An array of no known library is taken for a tensor in a program that imports PyTorch, which at
/// worst leaves a result unknown.
bool may_be_tensor(const Context& cx, Value object) {
  const auto* array = object.as<Array>();
  return (array ? array->backend == Backend::Unknown
                : object.as<Unknown>() && !object.as<Unknown>()->is_external) &&
         !cx.dialect && cx.externals.contains("torch");
}

Value find_attribute(Context& cx, Value object, std::string_view name, Span span) {
  return name == "device" && may_be_tensor(cx, object) ? device_attribute(cx, object, span)
                                                       : Value();
}

/// NumPy's methods of the same names mean other things, so none of them is used for a tensor.
Value find_method(Context& cx, Value object, std::string_view name, Span span) {
  if (!may_be_tensor(cx, object))
    return {};
  auto* opaque = object.as<Unknown>();
  const std::string qualified = concat("torch.Tensor.", name);
  if (opaque && is_one_of(name, "stride contiguous is_contiguous numel view reshape new_empty "
                                "new_zeros unsqueeze dim size float half bfloat16")) {
    opaque->is_array = true;
    assume(cx, cx.conditions.negate(is_none(cx, object)));
  }
  if (!is_array(object))
    return {};
  // One that ends in an underscore works in place, and a few of those change the shape.
  if (is_one_of(name, "unsqueeze_ squeeze_ transpose_ t_ resize_")) {
    storage_of(cx, object).is_contiguous = false;
    set_attribute(cx, object, "shape", unknown(cx, span));
  }
  return cx.library.defines(qualified) ? bind_method(cx, external(cx, qualified), object, span)
                                       : unknown(cx, span);
}

} // namespace

void add_methods(Library& library) {
  library.methods = find_method;
  library.attributes = find_attribute;
  const auto add_method = [&](std::string_view names, const Model& model) {
    library.add("torch.Tensor", names, [model](Context& cx, const Call& call) {
      return is_array(call.argument(0)) ? model(cx, call) : Value();
    });
  };
  add_method(
      "to type type_as float double half bfloat16 long int bool contiguous clone detach cuda "
      "cpu requires_grad_ zero_ fill_",
      convert);
  add_method("view reshape", reshape_tensor);
  add_method("flatten t transpose permute unsqueeze squeeze expand repeat narrow", rearrange);
  add_method("stride", stride);
  add_method("size dim ndimension numel nelement is_contiguous", measure);
}

} // namespace kernlint::torch
