// Launches, and kernels that nothing here launches.
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"
#include "analyzer/frameworks/cuda/python_calls.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cuda {
namespace {

using namespace cpp;

constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};

struct Dimensions {
  Shape sizes{Size::unknown(), Size::unknown(), Size::unknown()};
  Span span;
  Span origin;
};

struct SharedBytes {
  Size size = 0;
  Span span;
};

/// The operands of `<<<>>>`.
struct Configuration {
  Dimensions grid;
  Dimensions block;
  SharedBytes shared;
  Value stream{Null()};
};

void note_lost_launch(Context& cx, Span span, std::string reason, Span kernel = {}) {
  if (span && cx.state.is_reachable)
    cx.facts.gaps.push_back({Skipped::Kind::Launch, span, std::move(reason), kernel, true});
  cx.launches.insert(span);
}

/// In a template, a number is not yet a `dim3`.
Dimensions dimensions_of(Context& cx, const Value& value, const Node& node) {
  Dimensions result{.span = cx.unit.span(node), .origin = value.origin};
  if (value.as<Integer>())
    result.sizes = {value.size(), 1, 1};
  for (std::size_t axis = 0; axis < axes.size() && value.as<Object>(); ++axis)
    result.sizes[axis] = field_named(cx, value, axes[axis]).size();
  if (result.origin == result.span)
    result.origin = field_named(cx, value, "x").origin;
  return result;
}

LaunchShape::Extents extents_of(const Dimensions& dimensions) {
  return {{dimensions.sizes[0].constant(), dimensions.sizes[1].constant(),
           dimensions.sizes[2].constant()},
          dimensions.span,
          dimensions.origin};
}

/// Adds the extents of the grid or of the block to `invocation`. One that is not known gets a
/// symbol.
void add_extents(Context& cx, std::string_view name, Shape& sizes, Invocation& invocation) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (sizes[axis].is_unknown())
      sizes[axis] = cx.sizes.symbol(concat(name, '.', axes[axis]), {1});
    // An axis of extent 1 gets no parallel id, so that is a part of the signature.
    invocation.values.push_back(sizes[axis] == 1 ? Value() : integer(sizes[axis]));
  }
}

/// Gives `threadIdx` and `blockDim`, or `blockIdx` and `gridDim`, their values. `extents` stand for
/// those that `add_extents` added.
void define_ids(Context& cx, std::string_view id, std::string_view extent,
                ir::ParallelId::Level level, std::span<const Value> extents) {
  for (std::uint32_t axis = 0; axis < axes.size(); ++axis) {
    const Size size = extents[axis].as<Integer>() ? extents[axis].size() : 1;
    const std::string name = concat(id, '.', axes[axis]);
    cx.lowering->builtins[name] =
        size == 1 ? integer(0) : parallel_id(cx, name, level, axis, 0, size);
    cx.lowering->builtins[concat(extent, '.', axes[axis])] = integer(size);
  }
}

void note_argument(Context& cx, const Value& value, Span span) {
  auto& given = state_of<Arguments>(cx);
  if (const auto* pointer = value.as<Pointer>()) {
    given.allocations[pointer->place->allocation] = span;
    given.cells[pointer->place->cell] = span;
  } else if (const auto* object = value.as<Object>()) {
    for (const auto& [field, part] : *object->fields)
      note_argument(cx, part, span);
  }
}

void run_kernel(Context& cx, FunctionId id, Span launch, Configuration configuration,
                std::vector<Argument> arguments) {
  Dimensions& grid = configuration.grid;
  Dimensions& block = configuration.block;
  const Size shared_bytes = configuration.shared.size;
  cx.called.insert(id);
  if (!is_worth_lowering(cx, id, launch))
    return record_shared_use(cx, id, nullptr, shared_bytes, configuration.shared.span);
  const Function& function = cx.unit[runnable(cx.unit, id)];
  ir::Kernel kernel{"cuda", std::string(short_name(function.name)), cx.unit.span(function.range)};

  kernel.skipped = damage_of(cx.unit, function);
  state_of<Arguments>(cx) = {};
  for (const Argument& argument : arguments)
    note_argument(cx, argument.place ? Value{Pointer{argument.place}} : argument.value,
                  cx.unit.span(*argument.node));
  Invocation invocation{id, Side::Device, {integer(shared_bytes)}};
  add_extents(cx, "gridDim", grid.sizes, invocation);
  add_extents(cx, "blockDim", block.sizes, invocation);
  llvm::append_range(invocation.values,
                     complete_arguments(cx, function, std::move(arguments), kernel));
  if (launch)
    kernel.launch = {
        .span = launch, .grid = grid.sizes, .block = block.sizes, .grid_span = grid.span};
  kernel.entry.shared_bytes = shared_bytes;
  kernel.entry.is_for_gpu = true;
  const auto lower = [&](std::span<const Value> values) {
    cx.lowering->dynamic_bytes = values[0].size();
    cx.lowering->body.warp = warp_of(cx.unit);
    define_ids(cx, "blockIdx", "gridDim", ir::ParallelId::Level::Block, values.subspan(1, 3));
    define_ids(cx, "threadIdx", "blockDim", ir::ParallelId::Level::Thread, values.subspan(4, 3));
    lower_function(cx, id, values.subspan(7));
  };
  launch_kernel(cx, std::move(kernel), cx.unit.span(function.extent), invocation, lower);
  record_shared_use(cx, id, &cx.facts.kernels.back().body, shared_bytes, configuration.shared.span);
}

/// Whether the path has compared one of the constant extents with a limit that is not known.
bool is_guarded(const Context& cx, const Dimensions& dimensions) {
  return std::ranges::any_of(cx.state.bounds, [&](const Bound& bound) {
    const auto is_extent = [&](Size size) {
      return size.constant() > 1 && (size == element_count(dimensions.sizes) ||
                                     std::ranges::count(dimensions.sizes, size) > 0);
    };
    return !bound.limit.constant() && is_extent(bound.index + (bound.is_limit ? 0 : 1));
  });
}

/// Why the kernel cannot be run for this launch, or nothing.
std::string obstacle_to(const Context& cx, FunctionId id) {
  const Function& function = cx.unit[runnable(cx.unit, id)];
  if (id == FunctionId::None)
    return "its kernel is not known here; name the kernel itself, and give the flags or the "
           "headers that the file lacks";
  if (function.body == NodeId::None)
    return concat("another file defines `", short_name(function.name),
                  "`, so its body was not checked with these sizes; define it in a header that "
                  "this file includes");
  return cx.steps >= soft_step_limit ? "the code before it took too many steps; launch the kernel "
                                       "from a smaller function"
                                     : "";
}

void check_and_launch(Context& cx, FunctionId id, Span span, const Configuration& configuration,
                      std::vector<Argument> arguments) {
  const auto& [grid, block, shared, stream] = configuration;
  for (const auto listener : cx.library.on_launch)
    listener(cx, {span, id, arguments, stream});
  const Function& function = cx.unit[id];
  const Span definition = cx.unit.span(function.range);
  const Mark* bounds = find_mark(function.marks, "launch_bounds");
  if (!is_guarded(cx, grid) && !is_guarded(cx, block))
    record_unless_speculative(cx, LaunchShape{std::string(short_name(function.name)),
                                              extents_of(grid), extents_of(block),
                                              bounds ? bounds->value : std::nullopt, definition});
  if (std::string obstacle = obstacle_to(cx, id); !obstacle.empty()) {
    record_shared_use(cx, id, nullptr, shared.size, shared.span);
    return note_lost_launch(cx, span, std::move(obstacle), definition);
  }
  run_kernel(cx, id, span, configuration, std::move(arguments));
  cx.launches.insert(span);
}

/// A launch through a pointer is one of each kernel that the pointer may lead to.
void launch_each(Context& cx, std::vector<FunctionId> kernels, Span span,
                 const Configuration& configuration, const std::vector<Argument>& arguments) {
  kernels.resize(std::max<std::size_t>(kernels.size(), 1));
  for (const FunctionId kernel : kernels)
    check_and_launch(cx, kernel, span, configuration, arguments);
}

void record_conversions(Context& cx, const Call& call, const Function& kernel) {
  std::vector<Conversion> conversions;
  for (std::size_t i = 0; i < call.arguments.size() && i < kernel.parameters.size(); ++i) {
    const Node& written = as_written(cx.unit, *call.arguments[i].node);
    const Variable& parameter = cx.unit[kernel.parameters[i]];
    const Type& from = plain(cx.unit, written.type);
    const Type& to = plain(cx.unit, parameter.type);
    if (!is_arithmetic(from) || !is_arithmetic(to) || dtype_of(from) == dtype_of(to))
      continue;
    const bool is_pure = !contains(cx.unit, written, [](const Node& node) {
      return node.kind == Node::Kind::Call || node.kind == Node::Kind::Assign ||
             node.kind == Node::Kind::Increment;
    });
    const Value value = is_pure && !cx.is_speculative ? evaluate(cx, written) : Value();
    Conversion conversion{std::string(short_name(kernel.name)),
                          cx.unit.span(written),
                          parameter.name,
                          cx.unit.span(parameter.range),
                          dtype_of(from),
                          dtype_of(to),
                          to.spelling};
    if (const auto* real = value.as<Real>())
      conversion.constant = real->number;
    else if (const auto constant = value.constant())
      conversion.constant = static_cast<double>(*constant);
    conversion.is_whole = !conversion.constant && conversion.from.is_float() &&
                          conversion.to.is_integer() &&
                          is_whole(cx.unit, written, cx.unit[cx.unit[cx.frame->function].body]);
    conversions.push_back(std::move(conversion));
  }
  for (Conversion& conversion : conversions) {
    for (const Conversion& other : conversions) {
      if (conversion.from.is_float() && other.to.is_float() && other.from.is_integer())
        conversion.opposite = other.argument;
    }
    record(cx, conversion);
  }
}

void evaluate_launch(Context& cx, const Node& node) {
  const auto operand = [&](std::size_t i) -> const Node& { return cx.unit.child(node, i); };
  Configuration configuration{dimensions_of(cx, evaluate(cx, operand(1)), operand(1)),
                              dimensions_of(cx, evaluate(cx, operand(2)), operand(2))};
  if (!cx.unit.is_empty(operand(3)))
    configuration.shared = {evaluate(cx, operand(3)).size(), cx.unit.span(operand(3))};
  if (!cx.unit.is_empty(operand(4)))
    configuration.stream = evaluate(cx, operand(4));
  const Node& callee = cx.unit.child(node, 0);
  Call call = evaluate_arguments(cx, callee);
  std::vector<FunctionId> kernels =
      call.object.place ? functions_in(peek(cx, *call.object.place)) : std::vector<FunctionId>();
  if (kernels.empty())
    kernels = {callee.candidates.size() == 1 ? callee.candidates[0] : call.function};
  call.function = kernels.front();
  if (cx.lowering || !cx.state.is_reachable) {
    call_unknown(cx, call);
    note_lost_launch(cx, cx.unit.span(node),
                     "a launch from within a kernel is not followed; the kernel is checked for "
                     "unknown sizes",
                     cx.unit.span(cx.unit[call.function].range));
    return;
  }
  const Function& kernel = cx.unit[call.function];
  record_conversions(cx, call, kernel);
  // In a template, or with an unknown type, nothing says yet that an argument is passed by value.
  for (auto [argument, parameter] : llvm::zip(call.arguments, kernel.parameters)) {
    if (cx.unit[cx.unit[parameter].type].kind != Type::Kind::Reference)
      argument = {argument.node, nullptr, value_of(cx, argument)};
  }
  launch_each(cx, kernels, cx.unit.span(node), configuration, call.arguments);
}

/// `cudaLaunchKernel(kernel, grid, block, arguments, bytes)`.
Value launch_by_call(Context& cx, const Call& call) {
  if (call.arguments.size() <= 2 || cx.lowering)
    return {};
  const auto dimensions = [&](std::size_t i) {
    return dimensions_of(cx, value_of(cx, call, i), *call.arguments[i].node);
  };
  launch_each(cx, functions_in(value_of(cx, call, 0)), call.span,
              {dimensions(1),
               dimensions(2),
               {value_of(cx, call, 4).size(), call.span},
               value_of(cx, call, 5)},
              {});
  return {};
}

/// `cudaLaunchKernelEx(&configuration, kernel, arguments...)`.
Value launch_by_configuration(Context& cx, const Call& call) {
  if (call.arguments.size() < 2 || cx.lowering)
    return {};
  const Value configuration = peek(cx, *target_of(cx, value_of(cx, call, 0)));
  const auto dimensions = [&](std::string_view field) {
    return dimensions_of(cx, field_named(cx, configuration, field), *call.arguments[0].node);
  };
  const std::vector<FunctionId> kernels = functions_in(value_of(cx, call, 1));
  const FunctionId kernel = kernels.empty() ? FunctionId::None : kernels.front();
  // A value of another type is converted out of our sight, so it is not known.
  std::vector<Argument> arguments;
  for (const auto& [argument, parameter] :
       llvm::zip(llvm::drop_begin(call.arguments, 2), cx.unit[kernel].parameters)) {
    const Type& given = plain(cx.unit, argument.node->type);
    const Type& wanted = plain(cx.unit, cx.unit[parameter].type);
    const bool fits = &given == &wanted ||
                      (given.kind == wanted.kind && is_arithmetic(given) == is_integral(given));
    arguments.push_back({argument.node, nullptr, fits ? value_of(cx, argument) : Value()});
  }
  launch_each(cx, kernels, call.span,
              {dimensions("gridDim"),
               dimensions("blockDim"),
               {field_named(cx, configuration, "dynamicSmemBytes").size(), call.span},
               field_named(cx, configuration, "stream")},
              arguments);
  return {};
}

void run_unlaunched(Context& cx) {
  for_each_function(cx.unit, [&](FunctionId id, const Function& function) {
    if (find_mark(function.marks, "global") && function.body != NodeId::None &&
        !function.is_borrowed && !cx.called.contains(id) &&
        !(function.is_dependent && has_instance(cx.unit, function)))
      run_root(cx, cx.unit.span(function.range), Side::Unknown,
               [&] { run_kernel(cx, id, {}, {.shared = {Size::unknown()}}, {}); });
  });
}

} // namespace

void launch_from(Context& cx, Span span, FunctionId id, Shape grid, Shape block, Size shared_bytes,
                 std::vector<Argument> arguments) {
  check_and_launch(cx, id, span,
                   {{std::move(grid), span}, {std::move(block), span}, {shared_bytes, span}},
                   std::move(arguments));
}

void add_launches(Library& library) {
  library.launch = evaluate_launch;
  for (const std::string_view runtime : runtimes)
    library.add(runtime, "LaunchKernel LaunchCooperativeKernel", launch_by_call);
  library.add("", "cudaLaunchKernelEx", launch_by_configuration);
  library.reviews.push_back(run_python_launches);
  library.reviews.push_back(run_unlaunched);
}

} // namespace kernlint::cuda
