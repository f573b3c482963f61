// `mobula.func.x(...)`, and the operators whose `forward` makes such calls.
#include "analyzer/python/evaluator/constructs/calls.h"

#include "analyzer/frameworks/mobula/mobula.h"
#include "analyzer/frameworks/mobula/python.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/recorder.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::mobula {
namespace {

using namespace python;

struct Operators {
  std::map<std::string, Value, std::less<>> classes;
};

/// As MobulaOP spells a dtype in the code that it generates. Empty if it has none.
std::string_view cpp_type(DType dtype) {
  static const std::map<std::string, std::string_view> names{
      {"int8", "byte"},  {"int16", "short"},   {"int32", "int"},
      {"int64", "long"}, {"float32", "float"}, {"float64", "double"}};
  const auto name = names.find(to_string(dtype));
  return name == names.end() ? "" : name->second;
}

/// The instance is empty unless every template type is bound, and bound once.
ir::Demand demand_for(const KernelCall& call) {
  const Declaration& declaration = call.declaration;
  ir::Demand demand{declaration.name_span.file->path(), "", call.span};
  std::vector<std::string> types;
  std::vector<std::string> words;
  for (const std::string& name : declaration.templates) {
    const auto binder = call.binder_of(name);
    const DType dtype = binder ? call.arguments[*binder].dtype : DType();
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      const DType other = call.arguments[i].dtype;
      if (declaration.parameters[i].type == name && declaration.parameters[i].is_pointer &&
          other.is_known() && other != dtype)
        return demand;
    }
    if (cpp_type(dtype).empty() || !call.is_complete())
      return demand;
    types.emplace_back(cpp_type(dtype));
    words.push_back(concat('`', name, "` is ", to_string(dtype)));
  }
  demand.instance = concat(declaration.name_span.excerpt(),
                           types.empty() ? "" : concat('<', join(types, ", "), '>'));
  demand.description = join(words, " and ");
  return demand;
}

/// `size` for the other language, whose symbols are named in `demand`. Absent unless it is a
/// polynomial over symbols.
std::optional<Terms> export_size(Size size, std::vector<AtomId>& symbols, ir::Demand& demand) {
  if (size.is_unknown())
    return std::nullopt;
  Terms terms{{Monomial(), size.offset()}};
  for (const auto& [monomial, coefficient] : size.terms()) {
    Monomial positions;
    for (const AtomId id : monomial) {
      const Atom& atom = size.polynomial()->table->atom(id);
      if (atom.kind != Atom::Kind::Symbol)
        return std::nullopt;
      positions.push_back(static_cast<AtomId>(std::ranges::find(symbols, id) - symbols.begin()));
      if (positions.back() == symbols.size()) {
        symbols.push_back(id);
        demand.symbols.push_back(atom.name);
      }
    }
    terms.emplace_back(positions, coefficient);
  }
  return terms;
}

void add_sizes(Context& cx, const std::vector<Parameter>& parameters, const Values& values,
               ir::Demand& demand) {
  // Once `n` is known to be a scalar, `zeros(n)` is known to have `n` elements.
  for (const auto& [parameter, value] : llvm::zip(parameters, values)) {
    if (!parameter.is_pointer)
      mark_scalar(cx, narrow(cx, value));
  }
  std::vector<AtomId> symbols;
  for (const auto& [parameter, value] : llvm::zip(parameters, values)) {
    const Value one = narrow(cx, value);
    const Value count = !parameter.is_pointer ? one
                        : is_array(one)       ? describe_array(cx, one, "size", {})
                                              : Value();
    demand.sizes.push_back(export_size(refine(cx, size_if_integer(cx, count)), symbols, demand));
  }
}

Value call_function(Context& cx, const Call& call) {
  const Provided* function = find_function(cx, last_part(call.name), call.span);
  if (!function || function->is_flawed)
    return {};
  const std::vector<Parameter>& parameters = function->declaration.parameters;
  KernelCall bound{call.span, function->declaration};
  Values values;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Value value = i < call.positional.size() ? call.positional[i]
                        : call.more_positional     ? Value()
                                                   : call.keyword(parameters[i].name);
    values.push_back(value);
    bound.arguments.push_back(!value && call.is_open() ? Argument() : describe_argument(cx, value));
  }
  bound.surplus = call.positional.size() - std::min(call.positional.size(), parameters.size());
  for (const Keyword& keyword : call.keywords) {
    const auto parameter = std::ranges::find(parameters, keyword.name, &Parameter::name);
    if (parameter == parameters.end() ||
        parameter - parameters.begin() < std::ssize(call.positional))
      bound.dropped_keywords.emplace_back(keyword.name, keyword.span);
  }
  ir::Demand demand = demand_for(bound);
  add_sizes(cx, parameters, values, demand);
  record(cx, {call.span}, std::move(demand));
  record(cx, {call.span}, std::move(bound));
  return function->declaration.is_kernel ? none(cx, call.span) : something(cx, call.span);
}

Value register_class(Context& cx, const Call& call) {
  const Value first = call.argument(0, "op_name");
  const auto enter = [first](Context& inner, Value type) {
    if (const auto* definition = type.as<Class>())
      state_of<Operators>(inner)
          .classes[first.as<String>() ? first.as<String>()->text : std::string(definition->name)] =
          type;
    return type;
  };
  if (first.as<Class>())
    return enter(cx, first);
  return modelled_function(
      cx,
      [enter](Context& inner, const Call& decorated) {
        return enter(inner, decorated.argument(0));
      },
      call.span);
}

/// The arguments that `forward` names are inputs, and the others go to `__init__`.
Value call_operator(Context& cx, const Call& call) {
  const auto& classes = state_of<Operators>(cx).classes;
  const auto type = classes.find(last_part(call.name));
  const auto* forward =
      type == classes.end() ? nullptr : find_member(cx, type->second, "forward").as<Function>();
  if (!forward || call.is_open())
    return {};
  Values inputs;
  Call rest = call;
  for (const ast::Parameter& parameter :
       std::span(forward->syntax->parameters)
           .subspan(forward->syntax->parameters.empty() ? 0 : 1)) {
    const Value input = call.argument(inputs.size(), parameter.name);
    if (!input || !parameter.is_positional())
      return {};
    inputs.push_back(input);
    std::erase_if(rest.keywords,
                  [&](const Keyword& keyword) { return keyword.name == parameter.name; });
  }
  if (inputs.empty())
    return {};
  const Value self =
      instantiate(cx, type->second, rest.after(std::min(inputs.size(), rest.positional.size())));
  const Value output = make_like(cx, inputs[0], call.span);
  const bool is_numpy = output.as<Array>() || output.as<Number>();
  set_attribute(cx, self, "x", inputs[0]);
  set_attribute(cx, self, "X", list(cx, inputs, call.span));
  set_attribute(cx, self, "y", output);
  set_attribute(cx, self, "Y",
                make(cx, Tuple{{output, make_like(cx, inputs[0], call.span)}, true}, call.span));
  set_attribute(cx, self, "F", is_numpy ? external(cx, "numpy") : something(cx, call.span));
  set_attribute(cx, self, "req", something(cx, call.span));
  set_attribute(cx, self, "assign", modelled_function(cx, [](Context& inner, const Call& /*call*/) {
                  return none(inner);
                }));
  call_with(cx, attribute(cx, self, "forward", call.span), inputs, call.span);
  return something(cx, call.span);
}

} // namespace

bool KernelCall::is_complete() const {
  return std::ranges::count(arguments, Argument::Kind::Missing, &Argument::kind) == 0;
}

std::optional<std::size_t> KernelCall::binder_of(std::string_view type) const {
  for (const bool is_pointer : {true, false}) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Parameter& parameter = declaration.parameters[i];
      if (parameter.type == type && parameter.is_pointer == is_pointer &&
          arguments[i].dtype.is_known() &&
          arguments[i].kind == (is_pointer ? Argument::Kind::Array : Argument::Kind::CtypesScalar))
        return i;
    }
  }
  return std::nullopt;
}

DType KernelCall::dtype_of(const Parameter& parameter) const {
  const auto binder =
      parameter.kind == Parameter::Kind::Template ? binder_of(parameter.type) : std::nullopt;
  return binder ? arguments[*binder].dtype : parameter.dtype;
}

void add_models(Library& library) {
  library.add_package("mobula");
  library.add_alias("mobula.function", "mobula.func");
  library.add_alias("mobula.operator", "mobula.op");
  library.add("mobula.op", "register", register_class);
  library.add_fallback("mobula.op", call_operator);
  library.add_fallback("mobula.func", call_function);
  add_loads(library);
  add_tensors(library);
}

} // namespace kernlint::mobula
