// What all frameworks do alike for a kernel: its parameters, and why it is not analysed.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace kernlint::cpp {
namespace {

Value complete_argument(Context& cx, const Variable& parameter, const Value& value) {
  const Type& type = cx.unit[parameter.type];
  const auto* pointer = value.as<Pointer>();
  // Its symbol would take values that contradict the sizes which it compares.
  if (is_condition(cx, value))
    return {};
  // A `bool` or an enumeration gets no symbol: like data, each of its values is meant to occur.
  if (value.as<Unknown>() && type.kind == Type::Kind::Integer)
    return fresh_integer(cx, parameter.name, range_of_values(type));
  // An offset that is not known is still the same in all threads.
  if (pointer && pointer->place->allocation && !pointer->place->subscripts &&
      pointer->place->container == TypeId::None)
    return {Pointer{add_place(cx, {.allocation = pointer->place->allocation,
                                   .subscripts = Values{fresh_integer(cx, "?", {0})},
                                   .unit = cx.unit[type.element].bytes})}};
  if (!pointer && type.kind == Type::Kind::Pointer && holds(cx, value) == Truth::Maybe)
    return pointer_to(
        cx, allocate(cx, {.name = parameter.name, .element_bytes = cx.unit[type.element].bytes}));
  return value;
}

Argument lower_argument(Context& cx, const Variable& parameter, Value value) {
  const Type& type = cx.unit[parameter.type];
  if (const auto* pointer = value.as<Pointer>(); pointer && pointer->is_reference)
    return {.place = pointer->place};
  if (const Allocation* allocation = allocation_of(value))
    cx.lowering->names.try_emplace(allocation, parameter.name);
  if (is_arithmetic(type) && !value.as<Real>())
    value.op = emit(cx, ir::Argument{parameter.name, value.size()}, dtype_of(type), {}).op;
  else if (value.as<Unknown>() && type.kind != Type::Kind::Reference &&
           (type.kind != Type::Kind::Record || is_small_float(cx.unit, parameter.type)))
    value.op = operation_of(cx, value);
  return {.value = value};
}

} // namespace

bool is_worth_lowering(Context& cx, FunctionId instance, Span place) {
  constexpr std::size_t always_lowered = 4;
  std::vector<FunctionId>& lowered = cx.instances[place];
  if (llvm::is_contained(lowered, instance))
    return true;
  const Function& function = cx.unit[instance];
  const auto is_sibling = [&](FunctionId id) {
    return cx.unit[id].range == function.range &&
           cx.unit[id].arguments.size() == function.arguments.size();
  };
  const auto is_new = [&](std::size_t position) {
    return std::ranges::none_of(lowered, [&](FunctionId id) {
      return is_sibling(id) && cx.unit[cx.unit[id].arguments[position]].spelling ==
                                   cx.unit[function.arguments[position]].spelling;
    });
  };
  if (static_cast<std::size_t>(llvm::count_if(lowered, is_sibling)) >= always_lowered &&
      llvm::none_of(llvm::seq(function.arguments.size()), is_new))
    return false;
  lowered.push_back(instance);
  return true;
}

void record_skipped(Context& cx, ir::Kernel kernel, Span extent, std::string reason) {
  kernel.skipped = std::move(reason);
  cx.covered.insert(extent);
  cx.facts.kernels.push_back(std::move(kernel));
}

std::string damage_of(const Unit& unit, const Function& function) {
  const Node& body = unit[function.body];
  const bool is_unread =
      !body.children.empty() && std::ranges::all_of(body.children, [&](NodeId id) {
        return unit[id].kind == Node::Kind::Lost;
      });
  if (!function.is_damaged && function.body != NodeId::None && !is_unread)
    return {};
  const Problem* problem = first_problem(unit, function.extent);
  if (!problem || !unit.span(problem->range))
    return function.body == NodeId::None ? "its body is not in sight"
                                         : "its declaration cannot be read";
  return concat("line ", unit.span(problem->range).start().line,
                " cannot be read: ", problem->message);
}

ir::Kernel::Parameter describe_parameter(const Context& cx, VariableId id, const Value& value) {
  const Variable& variable = cx.unit[id];
  const Type& type = plain(cx.unit, variable.type);
  const Allocation* allocation = allocation_of(value);
  const DType element = element_dtype(cx.unit, variable.type);
  std::string text = type.spelling.empty() ? "?" : type.spelling;
  if (const auto constant = value.constant())
    text = concat(*constant);
  else if (element.is_known())
    text = ir::describe_array(element, allocation ? allocation->shape : std::nullopt);
  else if (is_arithmetic(type))
    text = to_string(dtype_of(type));
  return {variable.name.empty() ? "_" : variable.name, std::move(text)};
}

void note_unread_code(Context& cx, const ir::Kernel& kernel) {
  for (const ir::Operation& operation : kernel.body.operations) {
    const Span span = operation.span;
    if (!operation.as<ir::Opaque>() || !span)
      continue;
    const auto problem = std::ranges::find_if(cx.unit.problems, [&](const Problem& one) {
      return span.contains(cx.unit.span(one.range));
    });
    if (problem == cx.unit.problems.end())
      continue;
    cx.facts.gaps.push_back(
        {Skipped::Kind::Part, kernel.definition,
         concat("line ", span.start().line, " cannot be read: ", problem->message,
                "; give the flags or the headers that the file lacks"),
         kernel.definition});
    return;
  }
}

Values complete_arguments(Context& cx, const Function& function, std::vector<Argument> arguments,
                          ir::Kernel& kernel) {
  arguments.resize(function.parameters.size());
  Values values;
  for (const auto& [id, argument] : llvm::zip(function.parameters, arguments)) {
    const Value value = complete_argument(cx, cx.unit[id], argument.value);
    kernel.parameters.push_back(describe_parameter(cx, id, value));
    values.push_back(argument.place ? Value{Pointer{argument.place, true}} : value);
  }
  if (cx.interest.lists_entries) {
    Values passed = values;
    for (auto [value, argument] : llvm::zip(passed, arguments))
      value = argument.place ? Value() : value;
    describe_entry(cx, function, passed, kernel.entry);
  }
  return values;
}

void lower_function(Context& cx, FunctionId function, std::span<const Value> arguments) {
  std::vector<Argument> lowered;
  for (const auto& [id, value] : llvm::zip(cx.unit[function].parameters, arguments))
    lowered.push_back(lower_argument(cx, cx.unit[id], value));
  run_function(cx, function, nullptr, lowered, {});
}

} // namespace kernlint::cpp
