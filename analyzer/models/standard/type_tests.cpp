// `isinstance` and its kin.
#include "analyzer/models/models.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

using ast::Collection;

constexpr std::string_view builtin_types = "tuple list dict set str int float bool slice range";

/// The built-in type that a value certainly has, "other" if it has none of them, or nothing.
std::optional<std::string_view> builtin_type_of(Value value) {
  if (value.as<Tuple>() || value.as<ShapeOf>())
    return "tuple";
  if (is_container(value, Collection::List) || is_container(value, Collection::Dict))
    return is_container(value, Collection::List) ? "list" : "dict";
  if (value.as<String>() || value.as<Slice>())
    return value.as<String>() ? "str" : "slice";
  if (const auto* number = value.as<Number>(); number && number->backend == Backend::Python) {
    if (number->dtype.is_integer() || number->dtype.is_float())
      return number->dtype.is_integer() ? "int" : "float";
  }
  const auto* array = value.as<Array>();
  const auto* instance = value.as<Instance>();
  if (value.as<None>() || value.as<Function>() || value.as<Partial>() || value.as<Native>() ||
      (array && !array->open) || value.as<Record>() ||
      (instance && !instance->type.as<Class>()->is_open))
    return "other";
  return std::nullopt;
}

Truth is_instance_of(Value value, Value type) {
  const auto own = builtin_type_of(value);
  if (type.as<Class>()) {
    const Value actual = class_of(value);
    if (actual && is_subclass(actual, type))
      return Truth::Yes;
    const bool is_exact = own && !(value.as<Instance>() && value.as<Instance>()->is_symbolic);
    const bool is_plain_value = own && *own != "other" && !actual;
    return is_exact && !type.as<Class>()->is_open && (actual || is_plain_value || value.as<None>())
               ? Truth::No
               : Truth::Maybe;
  }
  const std::string_view name = external_name(type);
  if (const auto* record = value.as<Record>(); record && record->type == name)
    return Truth::Yes;
  if (name.starts_with("builtins.") && is_one_of(last_part(name), builtin_types) && own)
    return truth_of(*own == last_part(name));
  if (is_one_of(name, "collections.abc.Sequence typing.Sequence") && own)
    return *own == "other" && !value.as<None>() && !value.as<Record>()
               ? Truth::Maybe
               : truth_of(is_one_of(*own, "tuple list str"));
  if (is_one_of(name, "numpy.ndarray jax.Array jax.numpy.ndarray torch.Tensor") && own &&
      *own != "other")
    return Truth::No;
  const auto* actual = value.as<Instance>() ? class_of(value).as<Class>() : nullptr;
  if (name == "torch.Tensor" && actual && actual->foreign_base.starts_with("torch.autograd."))
    return Truth::No;
  return Truth::Maybe;
}

Condition is_instance(Context& cx, Value value, Value type) {
  if (const auto* types = type.as<Tuple>(); types && !types->is_open) {
    Condition any = Condition::False;
    for (const Value one : types->items)
      any = cx.conditions.either(any, is_instance(cx, value, narrow(cx, one)));
    return any;
  }
  if (const Truth truth = is_instance_of(value, type); truth != Truth::Maybe)
    return condition_of(truth == Truth::Yes);
  Condition holds = question(cx, value.data, type.data, "isinstance");
  auto* opaque = value.as<Unknown>();
  if (opaque && (type.as<Class>() || !external_name(type).empty()) &&
      !is_one_of(external_name(type), "builtins.object types.NoneType"))
    holds = cx.conditions.without(holds, is_none(cx, value));
  return holds;
}

} // namespace

void add_type_tests(Library& library) {
  library.add("builtins", "isinstance", [](Context& cx, const Call& call) {
    if (call.positional.size() != 2)
      return Value();
    return split(cx, call.argument(0), [&](Value one) {
      return boolean(cx, is_instance(cx, one, call.argument(1)), call.span);
    });
  });
  library.add("builtins", "hasattr issubclass callable", [](Context& cx, const Call& call) {
    const auto text = constant_text(call.argument(1));
    const Condition holds =
        question(cx, call.argument(0).data, text ? nullptr : call.argument(1).data,
                 concat(call.name, text.value_or("")));
    return boolean(cx, holds, call.span);
  });
  library.add("builtins", "type", [](Context& cx, const Call& call) {
    const auto* instance = call.argument(0).as<Instance>();
    const Value type = instance && instance->is_symbolic ? Value() : class_of(call.argument(0));
    return type ? type : something(cx, call.span);
  });
}

} // namespace kernlint::python
