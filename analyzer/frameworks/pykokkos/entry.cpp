// How `kernlint verify` launches a workunit.
#include "analyzer/python/evaluator/tracing/entry.h"

#include "analyzer/frameworks/pykokkos/workunits.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/support/text.h"

namespace kernlint::pykokkos {
namespace {

using Kind = Parameter::Kind;

/// `given` has what the launch names, for the workunit's parameters after `self`.
void count_leading(Context& cx, const Function& function, std::span<const Value> given,
                   ir::Entry& entry) {
  const Workunit workunit = describe(cx, function);
  const auto& parameters = workunit.parameters;
  const auto is_free = [&](std::size_t i, Kind kind) {
    return i < parameters.size() && parameters[i].kind == kind && !(i < given.size() && given[i]);
  };
  while (workunit.is_method && is_free(entry.indices, Kind::Integer))
    ++entry.indices;
  const bool knows_keywords = std::ranges::any_of(given, [](Value value) { return value.data; });
  const std::size_t next = entry.indices;
  const bool has_accumulator = is_free(next, Kind::Accumulator) ||
                               (is_free(next, Kind::Unannotated) &&
                                bound_names(function.syntax->body).contains(parameters[next].name));
  entry.accumulators = has_accumulator ? 1 : 0;
  entry.is_scan = has_accumulator && (is_free(next + 1, Kind::Bool) ||
                                      (knows_keywords && is_free(next + 1, Kind::Unannotated)));
}

/// The members have the types that `__init__` declares, and the values that the functor holds.
void add_members(Context& cx, Value self, Value functor, ir::Entry& entry, Values& earlier) {
  for (const auto& [name, cell] : self.as<Instance>()->attributes) {
    const ArrayType type = array_type(cx, cell.value);
    const std::size_t rank = type.shape ? type.shape->size() : 0;
    const Value held = functor.as<Instance>() && type.dtype.is_known()
                           ? instance_attribute(cx, functor, name, {})
                           : Value();
    const bool fits = held && (rank > 0 ? is_array(narrow(cx, held)) : is_scalar(cx, held));
    add_input(cx, entry, concat("self.", name), fits ? held : cell.value, earlier);
    ir::Input& input = entry.inputs.back();
    input.dtype = type.dtype;
    input.shape.resize(rank, Size::unknown());
    input.is_rank_known = true;
    input.kind = rank > 0                ? ir::Input::Kind::Array
                 : type.dtype.is_known() ? ir::Input::Kind::Scalar
                                         : ir::Input::Kind::Other;
  }
}

} // namespace

void describe_entry(Context& cx, const Unit& unit, const Arguments& arguments, std::size_t indices,
                    ir::Entry& entry) {
  const Function& function = *unit.function;
  const auto& parameters = function.syntax->parameters;
  const std::size_t first = is_in_class(function) ? 1 : 0;
  entry.extent = function.syntax->span;
  if (unit.role != Role::Workunit || indices == 0) {
    entry.obstacle = unit.role == Role::Workunit ? "its first parameter is no index and no team"
                     : unit.role == Role::Main   ? "it only launches workunits, which run alone"
                                                 : "it runs in the workunits that call it";
    return;
  }
  entry.indices = indices;
  count_leading(cx, function,
                std::span(arguments.given).last(first == 0 ? arguments.given.size() : 0), entry);
  Values earlier;
  if (first > 0 && arguments.declared.front().as<Instance>())
    add_members(cx, arguments.declared.front(), narrow(cx, arguments.functor), entry, earlier);
  for (std::size_t i = first + entry.indices + entry.accumulators + (entry.is_scan ? 1 : 0);
       i < parameters.size(); ++i) {
    add_input(cx, entry, std::string(parameters[i].name), arguments.declared[i], earlier);
    ir::Input& input = entry.inputs.back();
    if (input.dtype.weak && input.dtype.is_integer())
      input.dtype = dtypes::int32;
    // A conversion to the declared type forgets the value.
    if (const auto* number = i < arguments.given.size() ? arguments.given[i].as<Number>() : nullptr;
        number && input.dtype.is_float() && number->integer.constant())
      input.real = static_cast<double>(*number->integer.constant());
  }
  entry.definitions = define(cx, {&function}, [](Value value) {
    return Callee{unit_of(value) ? unit_of(value)->function : nullptr};
  });
}

} // namespace kernlint::pykokkos
