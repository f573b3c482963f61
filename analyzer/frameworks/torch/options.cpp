// Dtypes, devices and the options that hold them. A dtype or a device is the integer of its code.
#include "analyzer/frameworks/torch/torch.h"

namespace kernlint::libtorch {
namespace {

using namespace cpp;

constexpr std::array<VariableId, 4> fields{VariableId{0}, VariableId{1}, VariableId{2},
                                           VariableId{3}};

Value to_value(Context& cx, const Options& options) {
  const auto given = [](std::optional<Size> part) { return part ? integer(*part) : Value{Null()}; };
  return make_object(cx, {{fields[0], given(options.dtype)},
                          {fields[1], given(options.device)},
                          {fields[2], integer(options.is_pinned)},
                          {fields[3], integer(options.has_layout)}});
}

Options from_value(const Value& value) {
  const auto* object = value.as<Object>();
  if (!object || object->fields->size() != fields.size())
    return {Size::unknown(), Size::unknown(), true, true};
  const auto part = [&](std::size_t i) { return object->fields->at(fields[i]); };
  const auto given = [](const Value& one) {
    return one.as<Null>() ? std::nullopt : std::optional(one.size());
  };
  return {given(part(0)), given(part(1)), part(2).constant() != 0, part(3).constant() != 0};
}

Size device_named(const Unit& unit, const Node& text) {
  const Node& inner = as_written(unit, text);
  if (inner.kind == Node::Kind::Construct)
    return device_named(unit, unit.child(inner, 0));
  return inner.text == "cpu" ? cpu : inner.text.starts_with("cuda") ? gpu : Size::unknown();
}

void apply(Context& cx, const Argument& argument, Options& options) {
  const Node& node = unwrapped(cx.unit, *argument.node);
  const Type& type = plain(cx.unit, node.type);
  const std::string_view name = short_name(type.spelling);
  const Value value = value_of(cx, argument);
  if (is_one_of(name, "ScalarType TypeMeta")) {
    options.dtype = value.size();
  } else if (is_one_of(name, "Device DeviceType")) {
    options.device = value.size();
  } else if (is_one_of(name, "Layout MemoryFormat")) {
    options.has_layout |= value.constant() != 0;
  } else if (is_tensor(cx.unit, node.type)) {
    options.dtype = tensor_of(cx, value).dtype;
    options.device = tensor_of(cx, value).device;
  } else if (type.kind == Type::Kind::Array || type.kind == Type::Kind::Pointer) {
    options.device = device_named(cx.unit, node);
  } else if (!is_arithmetic(type) && !value.as<Null>() &&
             !is_one_of(short_name(record_of(cx.unit, node.type).name),
                        "ArrayRef Scalar nullopt_t")) {
    const Options more =
        from_value(is_one_of(name, "TensorOptions DeprecatedTypeProperties") ? value : Value());
    options = {more.dtype ? more.dtype : options.dtype, more.device ? more.device : options.device,
               options.is_pinned || more.is_pinned, options.has_layout || more.has_layout};
  }
}

/// `options.dtype(kFloat)`, `torch::device(kCUDA)` and `options.dtype()`.
Value change_options(Context& cx, const Call& call) {
  Options options = call.object.node ? from_value(value_of(cx, call.object)) : Options();
  const std::string_view name = short_name(call.name);
  const std::vector<TypeId>& types = cx.unit[call.function].arguments;
  if (call.arguments.empty() && types.empty())
    return integer((name == "device" ? options.device : options.dtype).value_or(Size::unknown()));
  const Options given = options_in(cx, call.arguments);
  if (const auto code = types.empty() ? std::nullopt : code_of(cx.unit, types[0]); name == "dtype")
    options.dtype = code ? Size(*code) : given.dtype.value_or(Size::unknown());
  else if (name == "device")
    options.device = given.device.value_or(Size::unknown());
  options.is_pinned |= name == "pinned_memory";
  options.has_layout |= is_one_of(name, "layout memory_format");
  return to_value(cx, options);
}

Value test_equal(Context& cx, std::string_view op, Size left, Size right, const Call& call) {
  const auto known = [&](Size size) {
    const auto constant = constant_on_path(cx, size);
    return integer(constant ? *constant : size);
  };
  return value_of(cx, compare(cx, op, known(left), known(right), call.node.type, call.span));
}

Value test_device(Context& cx, const Call& call) {
  const Value object = value_of(cx, call.object);
  const Size device = is_tensor(cx.unit, call.object.node->type) ? tensor_of(cx, object).device
                      : object.as<Object>() ? from_value(object).device.value_or(Size::unknown())
                                            : object.size();
  return test_equal(cx, "==", device, short_name(call.name) == "is_cpu" ? cpu : gpu, call);
}

Value compare_dtypes(Context& cx, const Call& call) {
  const Size left = value_of(cx, call, 0).size();
  return test_equal(cx, call.name.substr(call.name.size() - 2), left, value_of(cx, call, 1).size(),
                    call);
}

} // namespace

const Node& unwrapped(const Unit& unit, const Node& argument) {
  const bool is_wrapper = argument.kind == Node::Kind::Construct && argument.children.size() == 1 &&
                          record_of(unit, argument.type).name == "kernlint_model::Argument";
  return is_wrapper ? unit.child(argument, 0) : argument;
}

Options options_in(Context& cx, std::span<const Argument> arguments) {
  Options options;
  for (const Argument& argument : arguments)
    apply(cx, argument, options);
  return options;
}

void add_options(Library& library) {
  const Model first = [](Context& cx, const Call& call) {
    return call.arguments.empty() ? Value{Null()} : value_of(cx, call, 0);
  };
  const Model object = [](Context& cx, const Call& call) { return value_of(cx, call.object); };
  const Model options = [](Context& cx, const Call& call) {
    return to_value(cx, options_in(cx, call.object.node ? std::span(&call.object, 1)
                                                        : std::span(call.arguments)));
  };
  const Model dtype = [](Context& cx, const Call& call) {
    return integer(from_value(value_of(cx, call.object)).dtype.value_or(Size::unknown()));
  };
  library.add("",
              "kernlint_model::Argument::Argument c10::Scalar::Scalar c10::typeMetaToScalarType",
              first);
  library.add("", "c10::Device::type caffe2::TypeMeta::toScalarType", object);
  library.add("", "c10::TensorOptions::TensorOptions at::Tensor::options at::Tensor::type",
              options);
  library.add("c10::Device::", "Device", [](Context& cx, const Call& call) {
    const Node& type = *call.arguments[0].node;
    return is_integral(plain(cx.unit, type.type)) ? value_of(cx, call, 0)
                                                  : integer(device_named(cx.unit, type));
  });
  library.add("c10::", "dtype device requires_grad", change_options);
  library.add("c10::TensorOptions::",
              "dtype device layout requires_grad pinned_memory memory_format", change_options);
  for_each_word("at::Tensor c10::Device at::DeprecatedTypeProperties", [&](std::string_view owner) {
    library.add(concat(owner, "::"), "is_cuda is_cpu", test_device);
  });
  library.add("caffe2::", "operator== operator!=", compare_dtypes);
  library.add("at::DeprecatedTypeProperties::", "scalarType", dtype);
  library.models["at::DeprecatedTypeProperties::operator ScalarType"] = dtype;
  library.models["at::DeprecatedTypeProperties::operator TensorOptions"] = object;
}

} // namespace kernlint::libtorch
