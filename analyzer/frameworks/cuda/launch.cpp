// Launches, and kernels that nothing here launches.
#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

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

/// Gives `threadIdx` and `blockDim`, or `blockIdx` and `gridDim`, their values.
void define_ids(Context& cx, std::string_view id, std::string_view extent,
                ir::ParallelId::Level level, Shape& sizes) {
  for (std::uint32_t axis = 0; axis < axes.size(); ++axis) {
    if (sizes[axis].is_unknown())
      sizes[axis] = new_input(cx, concat(extent, '.', axes[axis]), {1});
    const std::string name = concat(id, '.', axes[axis]);
    cx.trace->builtins[name] =
        sizes[axis] == 1 ? integer(0) : parallel_id(cx, name, level, axis, 0, sizes[axis]);
    cx.trace->builtins[concat(extent, '.', axes[axis])] = integer(sizes[axis]);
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

void run_kernel(Context& cx, FunctionId id, Span launch, Dimensions grid, Dimensions block,
                Size shared_bytes, std::vector<Argument> arguments) {
  const Function& function = cx.unit[id];
  ir::Kernel kernel{"cuda", std::string(short_name(function.name)), cx.unit.span(function.range)};
  if (launch)
    kernel.launch = {launch};
  kernel.skipped = damage_of(cx.unit, function);
  state_of<Arguments>(cx) = {};
  for (const Argument& argument : arguments)
    note_argument(cx, argument.place ? Value{Pointer{argument.place}} : argument.value,
                  cx.unit.span(*argument.node));
  record_kernel(
      cx, std::move(kernel), cx.unit.span(function.extent), Side::Device, [&](ir::Kernel& traced) {
        cx.trace->dynamic_bytes = traced.entry.shared_bytes = shared_bytes;
        traced.entry.is_for_gpu = true;
        define_ids(cx, "blockIdx", "gridDim", ir::ParallelId::Level::Block, grid.sizes);
        define_ids(cx, "threadIdx", "blockDim", ir::ParallelId::Level::Thread, block.sizes);
        if (launch)
          traced.launch = {launch, grid.sizes, block.sizes};
        run_function(cx, id, nullptr, trace_parameters(cx, function, std::move(arguments), traced),
                     launch);
      });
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

void launch_kernel(Context& cx, FunctionId id, Span span, const Dimensions& grid,
                   const Dimensions& block, Size shared_bytes, std::vector<Argument> arguments) {
  const Function& function = cx.unit[id];
  const Mark* bounds = find_mark(function.marks, "launch_bounds");
  if (!is_guarded(cx, grid) && !is_guarded(cx, block))
    record_if_sure(cx, LaunchShape{std::string(short_name(function.name)), extents_of(grid),
                                   extents_of(block), bounds ? bounds->value : std::nullopt,
                                   cx.unit.span(function.range)});
  // A kernel that another file defines is that file's to account for.
  if (function.body != NodeId::None && cx.steps < thrifty_steps &&
      !(function.is_dependent && has_instance(cx.unit, function)))
    run_kernel(cx, id, span, grid, block, shared_bytes, std::move(arguments));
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
    const Value value = is_pure && !cx.is_doubtful ? evaluate(cx, written) : Value();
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
    conversion.is_whole = is_whole(cx.unit, written, cx.unit[cx.unit[cx.frame->function].body]);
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
  std::array<Dimensions, 2> dimensions;
  Size shared_bytes = 0;
  for (std::size_t i = 1; i < node.children.size(); ++i) {
    const Value value = evaluate(cx, cx.unit.child(node, i));
    if (i <= dimensions.size())
      dimensions[i - 1] = dimensions_of(cx, value, cx.unit.child(node, i));
    else if (i == dimensions.size() + 1)
      shared_bytes = value.size();
  }
  const Node& callee = cx.unit.child(node, 0);
  Call call = evaluate_arguments(cx, callee);
  if (const Value pointer = call.object.place ? peek(cx, *call.object.place) : Value();
      pointer.as<Callable>())
    call.function = pointer.as<Callable>()->function;
  if (callee.candidates.size() == 1)
    call.function = callee.candidates[0];
  if (cx.trace || !cx.state.is_reachable) {
    call_unseen(cx, call);
    return;
  }
  const Function& kernel = cx.unit[call.function];
  record_conversions(cx, call, kernel);
  // In a template, or with an unknown type, nothing says yet that an argument is passed by value.
  for (auto [argument, parameter] : llvm::zip(call.arguments, kernel.parameters)) {
    if (cx.unit[cx.unit[parameter].type].kind != Type::Kind::Reference)
      argument = {argument.node, nullptr, value_of(cx, argument)};
  }
  launch_kernel(cx, call.function, cx.unit.span(node), dimensions[0], dimensions[1], shared_bytes,
                std::move(call.arguments));
}

Value launch_by_call(Context& cx, const Call& call) {
  const Value kernel = value_of(cx, call, 0);
  if (call.arguments.size() > 2 && !cx.trace) {
    const auto dimensions = [&](std::size_t i) {
      return dimensions_of(cx, value_of(cx, call, i), *call.arguments[i].node);
    };
    launch_kernel(cx, kernel.as<Callable>() ? kernel.as<Callable>()->function : FunctionId::None,
                  call.span, dimensions(1), dimensions(2), value_of(cx, call, 4).size(), {});
  }
  return {};
}

void run_unlaunched(Context& cx) {
  for_each_function(cx.unit, [&](FunctionId id, const Function& function) {
    if (find_mark(function.marks, "global") && function.body != NodeId::None &&
        !cx.called.contains(id) && !(function.is_dependent && has_instance(cx.unit, function)))
      run_root(cx, cx.unit.span(function.range), Side::Unknown,
               [&] { run_kernel(cx, id, {}, {}, {}, Size::unknown(), {}); });
  });
}

} // namespace

void add_launches(Library& library) {
  library.launch = evaluate_launch;
  library.add("", "cudaLaunchKernel cudaLaunchCooperativeKernel", launch_by_call);
  library.reviews.push_back(run_unlaunched);
}

} // namespace kernlint::cuda
