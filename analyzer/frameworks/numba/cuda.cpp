// `numba.cuda`: launches, ids, barriers and the memory of a block.
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::numba {
namespace {

using Level = ir::ParallelId::Level;
constexpr std::string_view axis_letters = "xyz";

Shape extents_of(Context& cx, Value value) {
  value = narrow(cx, value);
  const Values items =
      is_integer(cx, value) ? Values{value} : known_items(cx, value).value_or(Values());
  Shape extents(axis_letters.size(), items.empty() ? Size::unknown() : 1);
  for (const auto& [extent, item] : llvm::zip(extents, items))
    extent = refine(cx, size_if_integer(cx, item));
  return extents;
}

/// While types are inferred, no kernel is being traced.
Size builtin(Context& cx, std::string_view name, std::size_t axis) {
  const std::string key = concat(name, '.', axis_letters[axis]);
  return cx.tracer && cx.tracer->builtins.contains(key) ? cx.tracer->builtins.at(key)
                                                        : fresh_extent(cx);
}

/// `cuda.grid(n)` and `cuda.gridsize(n)`: one value for each axis, and no tuple for one axis.
Value per_axis(Context& cx, const Call& call) {
  const auto count = as_constant(cx, call.argument(0));
  if (!count || *count < 1 || *count > 3)
    return {};
  Values values;
  for (std::size_t axis = 0; axis < static_cast<std::size_t>(*count); ++axis) {
    const Size block = builtin(cx, "blockDim", axis);
    const Size size = call.name.ends_with("grid")
                          ? (builtin(cx, "blockIdx", axis) * block) + builtin(cx, "threadIdx", axis)
                          : builtin(cx, "gridDim", axis) * block;
    values.push_back(make(cx, Number{dtypes::int64, size}, call.span));
  }
  return *count == 1 ? values.front() : tuple(cx, std::move(values), call.span);
}

/// `threadIdx`, `blockIdx`, `blockDim` or `gridDim`.
class Coordinates final : public Object {
public:
  explicit Coordinates(std::string_view name) : name_(name) {}
  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    const std::size_t axis = axis_letters.find(name);
    if (name.size() != 1 || axis == std::string_view::npos)
      return {};
    return make(cx, Number{dtypes::int32, builtin(cx, name_, axis)}, span);
  }

private:
  std::string_view name_;
};

Value atomic(Context& cx, const Call& call) {
  if (call.positional.size() != 3)
    return {};
  const Value old = scalar(cx, array_type(cx, call.argument(0)).dtype, Backend::NumPy, call.span);
  trace_atomic(cx, last_part(call.name), call.argument(0), call.argument(1), call.argument(2), old,
               call.span);
  return old;
}

Value barrier(Context& cx, const Call& call) {
  trace_value(cx, {}, ir::Barrier{}, call.span);
  if (call.positional.empty())
    return none(cx, call.span);
  const Value vote = scalar(cx, dtypes::int32, Backend::NumPy, call.span);
  trace_value(cx, vote, ir::Opaque{std::string(call.name)}, call.span);
  return vote;
}

Model array_for(ir::Buffer::Scope scope) {
  return [scope](Context& cx, const Call& call) {
    Call allocation = call;
    allocation.name = "numpy.empty";
    const Value array = (*cx.library.model(allocation.name))(cx, allocation);
    if (auto* made = array.as<Array>())
      made->layout = Layout::C;
    if (cx.tracer && is_array(array)) {
      trace_buffer(cx, array, "");
      ir::Buffer& buffer =
          cx.tracer->body.buffers[static_cast<std::size_t>(cx.tracer->views.at(array.data).buffer)];
      buffer.scope = scope;
      // With no elements, it is the memory whose size the launch gives.
      if (buffer.shape == Shape{0})
        buffer.shape.reset();
    }
    return array;
  };
}

} // namespace

Configuration read_configuration(Context& cx, Value index) {
  const Values items = known_items(cx, index).value_or(Values());
  return items.size() < 2 ? Configuration()
                          : Configuration{extents_of(cx, items[0]), extents_of(cx, items[1])};
}

void define_ids(Context& cx, Configuration configuration, ir::Kernel& kernel) {
  const auto define = [&](Level level, std::string_view id, std::string_view extent, Shape& sizes) {
    for (std::uint32_t axis = 0; axis < axis_letters.size(); ++axis) {
      const std::string name = concat(extent, '.', axis_letters[axis]);
      cx.tracer->builtins[name] = sizes[axis] =
          sizes[axis].is_unknown() ? new_input(cx, name, {1}) : sizes[axis];
      cx.tracer->builtins[concat(id, '.', axis_letters[axis])] =
          sizes[axis] == 1 ? 0
                           : trace_id(cx, {level, axis, {}, 0, sizes[axis]},
                                      concat(id, '.', axis_letters[axis]));
    }
  };
  define(Level::Block, "blockIdx", "gridDim", configuration.grid);
  define(Level::Thread, "threadIdx", "blockDim", configuration.block);
  if (kernel.launch)
    kernel.launch = {kernel.launch->span, configuration.grid, configuration.block};
}

void add_cuda(Library& library) {
  library.add("numba.cuda", "grid gridsize", per_axis);
  for_each_word("threadIdx blockIdx blockDim gridDim", [&](std::string_view name) {
    library.add_constant("numba.cuda", name,
                         [name](Context& cx) { return make_object<Coordinates>(cx, {}, name); });
  });
  library.add("numba.cuda", "syncthreads syncthreads_and syncthreads_or syncthreads_count",
              barrier);
  library.add("numba.cuda.atomic", "add sub max min and_ or_ xor exch", atomic);
  library.add("numba.cuda", "shared.array", array_for(ir::Buffer::Scope::Block));
  library.add("numba.cuda", "local.array", array_for(ir::Buffer::Scope::Thread));
  library.add("numba.cuda", "device_array device_array_like", [](Context& cx, const Call& call) {
    return call_value(
        cx, external(cx, call.name.ends_with("like") ? "numpy.empty_like" : "numpy.empty"), call);
  });
  library.add("numba.cuda", "to_device", pass_through);
}

} // namespace kernlint::numba
