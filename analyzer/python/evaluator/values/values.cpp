#include "analyzer/python/evaluator/values/values.h"

#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/names/settings.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

class ModelledFunction final : public Object {
public:
  explicit ModelledFunction(Model model) : model_(std::move(model)) {}
  Value call(Context& cx, Value /*self*/, const Call& call) override { return model_(cx, call); }

private:
  Model model_;
};

} // namespace

Value Call::keyword(std::string_view keyword_name) const {
  for (const Keyword& given : keywords) {
    if (given.name == keyword_name)
      return given.value;
  }
  return {};
}

Value Call::argument(std::size_t position, std::string_view keyword_name) const {
  return position < positional.size() ? positional[position] : keyword(keyword_name);
}

Call Call::after(std::size_t count) const {
  Call rest = *this;
  const auto dropped = static_cast<std::ptrdiff_t>(std::min(count, positional.size()));
  rest.positional.erase(rest.positional.begin(), rest.positional.begin() + dropped);
  return rest;
}

Value unknown(Context& cx, Span origin, std::string_view name) {
  return make(cx, Unknown{.name = intern(cx, name)}, origin);
}

Value something(Context& cx, Span origin) {
  return make(cx, Unknown{.is_none = Condition::False}, origin);
}

Value none(Context& cx, Span origin) { return make(cx, None{}, origin); }

Value boolean(Context& cx, Condition holds, Span origin) { return make(cx, Bool{holds}, origin); }

Value boolean(Context& cx, bool holds, Span origin) {
  return boolean(cx, condition_of(holds), origin);
}

Value integer(Context& cx, Size size, Span origin) {
  const DType python = dtypes::int64.weakened();
  return make(cx, Number{cx.dialect ? cx.dialect->converted(python) : python, size}, origin);
}

Value real(Context& cx, std::optional<double> number, Span origin) {
  return make(cx, Number{.dtype = dtypes::float64.weakened(), .real = number}, origin);
}

Value scalar(Context& cx, DType dtype, Backend backend, Span origin) {
  return make(cx, Number{.dtype = dtype, .backend = backend}, origin);
}

Value string(Context& cx, std::string text, Span origin) {
  return make(cx, String{std::move(text)}, origin);
}

Value tuple(Context& cx, Values items, Span origin) {
  return make(cx, Tuple{std::move(items)}, origin);
}

Value container(Context& cx, ast::Collection kind, Value contents, Span origin) {
  return make(cx, Container{kind, {contents, cx.path}}, origin);
}

Value list(Context& cx, Values items, Span origin) {
  return container(cx, ast::Collection::List, tuple(cx, std::move(items), origin), origin);
}

Value modelled_function(Context& cx, Model model, Span origin) {
  return make_object<ModelledFunction>(cx, origin, std::move(model));
}

Value external(Context& cx, std::string_view name) {
  if (const auto alias = cx.settings->aliases.find(name); alias != cx.settings->aliases.end())
    name = alias->second;
  name = cx.library.canonical(name);
  if (const auto known = cx.externals.find(name); known != cx.externals.end())
    return known->second;
  const Library::Constant* constant = cx.library.constant(name);
  Unknown opaque{.name = intern(cx, name), .is_external = true};
  if (cx.library.model(name) || cx.library.is_modelled(name))
    opaque.is_none = Condition::False;
  const Value value = constant ? (*constant)(cx) : make(cx, opaque);
  cx.externals.try_emplace(name, value);
  return value;
}

std::string_view intern(Context& cx, std::string_view text) {
  if (text.empty())
    return "";
  if (const std::uint32_t known = cx.names.find(text); known != NameTable::absent)
    return cx.names[known];
  const std::span<char> copy = cx.data.copy<char>(text);
  return cx.names.intern({copy.data(), copy.size()});
}

Answers& answers_of(Context& cx, Unknown& opaque) {
  if (!opaque.answers)
    opaque.answers = &cx.data.make<Answers>();
  return *opaque.answers;
}

std::string_view keep(Context& cx, std::string_view text) {
  const auto known = cx.facts.strings.find(text);
  return known == cx.facts.strings.end() ? *cx.facts.strings.emplace(text).first : *known;
}

std::string_view external_name(Value value) {
  const auto* opaque = value.as<Unknown>();
  return opaque && opaque->is_external ? opaque->name : "";
}

const Record* record_of(Value value, std::string_view type) {
  const auto* record = value.as<Record>();
  return record && record->type == type ? record : nullptr;
}

bool is_absent(Value value) { return !value || value.as<None>(); }

std::optional<std::string> constant_text(Value value) {
  if (value.as<None>())
    return "None";
  if (const auto* text = value.as<String>())
    return concat('\'', text->text, '\'');
  if (const auto* number = value.as<Number>(); number && number->integer.constant())
    return to_string(number->integer);
  if (const auto* type = value.as<ScalarType>(); type && type->dtype.is_known())
    return to_string(type->dtype);
  const auto* items = value.as<Tuple>();
  if (!items || items->is_open || items->items.size() > max_unrolled)
    return std::nullopt;
  std::string text = "(";
  for (const Value item : items->items) {
    const auto part = item.as<Tuple>() ? std::nullopt : constant_text(item);
    if (!part)
      return std::nullopt;
    text += concat(text.size() > 1 ? ", " : "", *part);
  }
  return concat(text, items->items.size() == 1 ? ",)" : ")");
}

std::string describe(Value value) {
  if (const auto text = constant_text(value))
    return concat('`', *text, '`');
  if (const auto* number = value.as<Number>()) {
    if (number->dtype.is_inexact())
      return "a float";
    return number->dtype.is_integer() ? "an integer" : "a scalar";
  }
  if (const auto* held = value.as<Container>()) {
    switch (held->kind) {
    case ast::Collection::Dict: return "a dict";
    case ast::Collection::Generator: return "an iterator";
    case ast::Collection::Set: return "a set";
    default: return "a list";
    }
  }
  return value.as<Bool>()                           ? "a bool"
         : value.as<Tuple>() || value.as<ShapeOf>() ? "a tuple"
         : value.as<Slice>()                        ? "a slice"
         : value.as<Array>()                        ? "an array"
         : value.as<Function>()                     ? "a function"
                                                    : "a value";
}

} // namespace kernlint::python
