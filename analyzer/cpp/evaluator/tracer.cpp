#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::cpp {
namespace {

bool has_constant_sizes(const ir::Launch& launch) {
  const auto is_constant = [](Size size) { return size.constant().has_value(); };
  return launch.grid && std::ranges::all_of(*launch.grid, is_constant) &&
         std::ranges::all_of(launch.block.value_or(Shape()), is_constant);
}

/// With a header missing, a statement that Clang cannot read is opaque, and the rest is analysed.
void note_unread_code(Context& cx, const ir::Kernel& kernel, const ir::Body& body) {
  for (const ir::Operation& operation : body.operations) {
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

} // namespace

void record_kernel(Context& cx, ir::Kernel kernel, Span extent, Side side,
                   llvm::function_ref<void(ir::Kernel&)> body) {
  Trace trace{kernel.framework, kernel.name, kernel.launch ? kernel.launch->span : Span()};
  trace.body.first_own_symbol = cx.sizes.next_atom();
  State host = cx.state;
  const Budget spent_on_host = spent_budget();
  {
    const BudgetWatch watch;
    const llvm::SaveAndRestore<Trace*> tracing(cx.trace, &trace);
    const llvm::SaveAndRestore<Side> moving(cx.side, side);
    const llvm::SaveAndRestore<std::int64_t> budget(cx.steps, 0);
    const llvm::SaveAndRestore<bool> exhaustion(cx.is_exhausted, false);
    in_scope(cx, [&] { body(kernel); });
    kernel.spent = spent_budget();
    if (cx.is_exhausted)
      kernel.skipped = "evaluation ran out of steps";
  }
  // What the host code gave up on cannot be among sizes that are all known.
  if (kernel.launch && !has_constant_sizes(*kernel.launch))
    kernel.spent_on_launch = spent_on_host;
  if (trace.is_doubtful)
    kernel.unbound = "the kernel changes a value that it was given after reading it, so races and "
                     "bounds were not checked; copy that value into a local variable";
  // A kernel on the host may write what it captured by reference. Its end never ends the host.
  std::swap(cx.state, host);
  host.events = cx.state.events;
  if (side != Side::Device)
    join_into(cx, cx.state, host);
  for (const Bound& bound : cx.state.bounds)
    kernel.assumptions.push_back(bound.limit - bound.index - 1);
  kernel.is_doubtful = cx.is_doubtful || trace.is_doubtful;
  if (cx.is_undecided)
    kernel.skipped = "it stands under an `if constexpr` in a template that is not instantiated";
  if (kernel.skipped.empty() && !cx.unit.problems.empty())
    note_unread_code(cx, kernel, trace.body);
  kernel.body = std::move(trace.body);
  kernel.entry.extent = kernel.entry.extent.or_else(extent);
  cx.covered.insert(extent);
  cx.facts.kernels.push_back(std::move(kernel));
}

void record_skipped(Context& cx, ir::Kernel kernel, Span extent, std::string reason) {
  kernel.skipped = std::move(reason);
  cx.covered.insert(extent);
  cx.facts.kernels.push_back(std::move(kernel));
}

std::string damage_of(const Unit& unit, const Function& function) {
  // What a missing header would declare is opaque, as any function out of sight is. With no header
  // to blame, an unknown name may be one of the framework's that the model lacks.
  const Node& body = unit[function.body];
  const bool lacks_header = std::ranges::count(unit.includes, false, &Include::is_found) > 0;
  const auto is_lost = [&](NodeId id) { return unit[id].kind == Node::Kind::Lost; };
  const bool is_unread =
      lacks_header ? !body.children.empty() && std::ranges::all_of(body.children, is_lost)
                   : contains(unit, body, [](const Node& node) { return node.is_damaged; });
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

std::vector<Argument> trace_parameters(Context& cx, const Function& function,
                                       std::vector<Argument> arguments, ir::Kernel& kernel) {
  arguments.resize(function.parameters.size());
  for (auto [id, argument] : llvm::zip(function.parameters, arguments)) {
    const Variable& parameter = cx.unit[id];
    const Type& type = cx.unit[parameter.type];
    if (argument.value.as<Unknown>() && is_arithmetic(type)) {
      // A flag is as good as data: either value is meant to occur.
      const bool is_size = type.kind == Type::Kind::Integer;
      argument.value =
          is_size
              ? integer(new_input(cx, parameter.name, type.is_signed ? Interval() : Interval{0}))
              : Value();
      argument.value.op =
          emit(cx, ir::Argument{parameter.name, argument.value.size()}, dtype_of(type), {}).op;
    } else if (const auto* pointer = argument.value.as<Pointer>();
               pointer && pointer->place->allocation && !pointer->place->subscripts &&
               pointer->place->container == TypeId::None) {
      // Wherever it points, it is the same place in all threads.
      argument.value = {Pointer{keep(cx, {.allocation = pointer->place->allocation,
                                          .subscripts = Values{integer(new_input(cx, "?", {0}))},
                                          .unit = cx.unit[type.element].bytes})}};
    } else if (!pointer && type.kind == Type::Kind::Pointer &&
               holds(argument.value) == Truth::Maybe) {
      argument.value = pointer_to(
          cx, allocate(cx, {.name = parameter.name, .element_bytes = cx.unit[type.element].bytes}));
      allocation_of(argument.value)->is_local = false;
    }
    if (const Allocation* allocation = allocation_of(argument.value))
      cx.trace->names.try_emplace(allocation, parameter.name);
    kernel.parameters.push_back(describe_parameter(cx, id, argument.value));
  }
  if (cx.interest.lists_entries) {
    const auto values = llvm::map_range(arguments, [](const Argument& one) { return one.value; });
    describe_entry(cx, function, {values.begin(), values.end()}, kernel.entry);
  }
  return arguments;
}

Value emit(Context& cx, ir::Operation::Node node, DType type, Span span) {
  if (!cx.trace || !cx.state.is_reachable)
    return {Unknown(), span};
  std::vector<ir::Operation>& operations = cx.trace->body.operations;
  const auto id = static_cast<ir::OpId>(operations.size());
  operations.push_back({std::move(node), type, span});
  cx.trace->block->push_back(id);
  return {Unknown(), span, id};
}

ir::OpId operation_of(Context& cx, const Value& value, DType type) {
  if (value.op)
    return *value.op;
  const llvm::SaveAndRestore<bool> always(cx.state.is_reachable, true);
  ir::Operation::Node node = ir::Opaque{"value"};
  if (value.as<Integer>())
    node = ir::Integer{value.size()};
  else if (const auto* real = value.as<Real>())
    node = ir::Real{real->number};
  return emit(cx, std::move(node), type, value.origin).op.value_or(ir::OpId());
}

ir::Block trace_block(Context& cx, llvm::function_ref<void()> body) {
  ir::Block block;
  ir::Block* outer = cx.trace ? std::exchange(cx.trace->block, &block) : nullptr;
  body();
  if (outer)
    cx.trace->block = outer;
  return block;
}

ir::VariableId new_variable(Context& cx, std::string name) {
  cx.trace->body.variables.push_back(std::move(name));
  return static_cast<ir::VariableId>(cx.trace->body.variables.size() - 1);
}

Size new_input(Context& cx, std::string name, Interval range) {
  const Size symbol = cx.sizes.symbol(std::move(name), range);
  cx.trace->body.inputs.insert(*symbol.atom());
  return symbol;
}

Value parallel_id(Context& cx, std::string name, ir::ParallelId::Level level, std::uint32_t axis,
                  Size start, Size stop) {
  Value id = fresh_integer(cx, std::move(name), {range_of(start).low, range_of(stop - 1).high});
  id.op = emit(cx, ir::ParallelId{level, axis, id.size(), start, stop}, {}, {}).op;
  return id;
}

} // namespace kernlint::cpp
