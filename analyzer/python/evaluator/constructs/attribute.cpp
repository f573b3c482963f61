#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

/// The library's method `type.name`, bound to `self`, or null.
Value builtin_method(Context& cx, Value self, std::string_view type, std::string_view name,
                     Span span) {
  const std::string qualified = concat(type, '.', name);
  if (!cx.library.model(qualified))
    return {};
  return bind_method(cx, external(cx, qualified), self, span);
}

Value array_attribute(Context& cx, Value array, std::string_view name, Span span) {
  if (is_one_of(name, "shape ndim size dtype")) {
    const Value answer = describe_array(cx, array, name, span);
    if (answer && cx.dialect)
      cx.dialect->observe(cx, {Event::Kind::Function, name, {array}, answer, span});
    return answer;
  }
  if (is_one_of(name, "T mT real imag at"))
    return call_with(cx, external(cx, concat("array.", name)), {array}, span);
  const Value method =
      array.as<Native>() ? Value() : builtin_method(cx, array, "array", name, span);
  if (!method && cx.dialect)
    cx.dialect->observe(cx, {Event::Kind::Attribute, name, {array}, {}, span});
  return method;
}

Value external_attribute(Context& cx, Unknown& opaque, std::string_view name) {
  constexpr std::size_t max_length = 256;
  auto& parts = answers_of(cx, opaque).parts;
  if (const auto known = parts.find(name); known != parts.end())
    return known->second;
  const std::string_view parent = opaque.name;
  const std::string qualified = concat(parent, '.', name);
  if (qualified.size() > max_length)
    return {};
  if (cx.library.is_modelled(parent) && !cx.library.is_modelled(qualified))
    return import_module(cx, qualified);
  return parts[intern(cx, name)] = external(cx, qualified);
}

Value unknown_attribute(Context& cx, Value object, std::string_view name, Span span) {
  Unknown& opaque = *object.as<Unknown>();
  if (opaque.is_external)
    return external_attribute(cx, opaque, name);
  if (opaque.is_none || opaque.is_free)
    assume(cx, cx.conditions.negate(is_none(cx, object)));
  opaque.is_array |= is_one_of(name, "shape ndim reshape astype");
  // Compiled code has few other things with such attributes, but `size` is a field of many tuples.
  opaque.is_array |= in_compiled_code(cx) && is_one_of(name, "T ravel flatten sum mean dot");
  if (opaque.is_array || name == "dtype") {
    if (const Value known = array_attribute(cx, object, name, span))
      return known;
  }
  if (is_one_of(name, "append extend insert pop popitem remove clear update setdefault add")) {
    forget_contents(opaque);
    return unknown(cx, span);
  }
  const auto [part, is_new] = answers_of(cx, opaque).parts.try_emplace(intern(cx, name));
  if (is_new)
    part->second = unknown(cx, span, opaque.name.empty() ? "" : concat(opaque.name, '.', name));
  return part->second;
}

Value container_attribute(Context& cx, Value object, std::string_view name, Span span) {
  const bool is_dict = is_container(object, ast::Collection::Dict);
  const bool is_list = is_container(object, ast::Collection::List);
  const Value method = is_dict || is_list
                           ? builtin_method(cx, object, is_dict ? "dict" : "list", name, span)
                           : Value();
  return method ? method : bind_method(cx, unknown(cx, span, name), object, span);
}

bool is_property(Value value) {
  return value.as<Function>() && value.as<Function>()->role == Function::Role::Property;
}

/// Whether the class runs code of its own when the attribute is set.
bool intercepts_store(Context& cx, Value type, std::string_view name) {
  const Value member = find_member(cx, type, name);
  return is_property(member) || find_member(cx, type, "__setattr__") ||
         (class_of(member) && find_member(cx, class_of(member), "__set__"));
}

Value attribute_of_one(Context& cx, Value object, std::string_view name, Span span) {
  if (cx.library.attributes && (object.as<Unknown>() || object.as<Array>())) {
    if (const Value own = cx.library.attributes(cx, object, name, span))
      return own;
  }
  if (object.as<Unknown>())
    return unknown_attribute(cx, object, name, span);
  if (const auto* module = object.as<Module>()) {
    const Value value = module_attribute(cx, *module->state, name);
    const Frame* owner = value && cx.dialect && span ? module->state->globals : nullptr;
    return owner ? cx.dialect->outer_variable(cx, *owner, name, value, span) : value;
  }
  if (const auto* function = object.as<Function>(); function && function->adapt)
    return builtin_method(cx, object, "jitted", name, span);
  if (is_property(object) && is_one_of(name, "setter deleter"))
    return modelled_function(
        cx, [object](Context& /*cx*/, const Call& /*call*/) { return object; }, span);
  if (const auto* record = object.as<Record>()) {
    const Value field = (*record)[name];
    return field ? field : builtin_method(cx, object, record->type, name, span);
  }
  if (const auto* native = object.as<Native>()) {
    if (const Value own = native->object->attribute(cx, object, name, span))
      return own;
  }
  if (is_array(object) || object.as<Number>())
    return array_attribute(cx, object, name, span);
  if (class_of(object)) {
    if (const Value own = instance_attribute(cx, object, name, span))
      return own;
  }
  if (object.as<Class>()) {
    const Value member = find_member(cx, object, name);
    return member ? bind_member(cx, member, object, span)
                  : foreign_method(cx, object, object, name, span);
  }
  if (object.as<Container>())
    return container_attribute(cx, object, name, span);
  if (object.as<Tuple>() || object.as<String>())
    return builtin_method(cx, object, object.as<Tuple>() ? "tuple" : "str", name, span);
  if (const auto* type = object.as<ScalarType>()) {
    if (name == "itemsize" && type->dtype.is_known())
      return integer(cx, type->dtype.bits / 8, span);
    return is_one_of(name, "dtype type") ? object : Value();
  }
  if (object.as<None>() && !name.starts_with("__"))
    assume(cx, Condition::False);
  return {};
}

} // namespace

Value attribute(Context& cx, Value object, std::string_view name, Span span) {
  const Value result = split(cx, object, [&](Value one) {
    const auto plain = [&] { return attribute_of_one(cx, one, name, span); };
    return cx.dialect && span ? cx.dialect->attribute(cx, one, name, span, plain) : plain();
  });
  return result ? result : unknown(cx, span);
}

void set_attribute(Context& cx, Value object, std::string_view name, Value value, Span span) {
  for_each_alternative(cx, object, [&](Value one) {
    if (auto* instance = one.as<Instance>()) {
      Cell& cell =
          instance->attributes.try_emplace(name, Cell{.home = instance->opened.home}).first->second;
      // Where this write does not run, the class's attribute or an unseen one is still there.
      if (!cell.value && cx.path != cell.home)
        cell.value = unknown(cx, value.origin);
      if (!intercepts_store(cx, instance->type, name))
        return write(cx, cell, value);
      escape(cx, value);
      escape(cx, one);
      return write(cx, cell, unknown(cx, value.origin));
    }
    if (auto* opaque = one.as<Unknown>()) {
      if (opaque->answers)
        opaque->answers->parts.erase(name);
      if (name == "shape")
        forget_contents(*opaque);
    }
    if (const auto* native = one.as<Native>(); native && span)
      native->object->set_attribute(cx, name, value, span);
    if (auto* record = one.as<Record>())
      record->fields[name] = unknown(cx, value.origin);
    const auto* module = one.as<Module>();
    Frame* owner = module ? module->state->globals : nullptr;
    if (const auto* type = one.as<Class>())
      owner = type->members;
    if (owner)
      forget(cx, owner->variables[name]);
    if (auto* array = one.as<Array>(); array && name == "shape")
      array->open = &new_open_shape(cx);
    escape(cx, value);
  });
}

} // namespace kernlint::python
