// The functions that jitted code calls.
#include "analyzer/frameworks/numba/shapes.h"
#include "analyzer/python/evaluator/tracer.h"

namespace kernlint::numba {
namespace {

Value parallel_range(Context& cx, const Call& call) {
  const Value range = call_value(cx, external(cx, "builtins.range"), call);
  const auto* shaping = dynamic_cast<const Shaping*>(cx.dialect);
  if (auto* bounds = range.as<Range>())
    bounds->is_parallel = shaping && shaping->is_parallel;
  return range;
}

/// `cuda.grid(n)` and `cuda.gridsize(n)`: one value for each axis, and no tuple for one axis.
Value per_axis(Context& cx, const Call& call) {
  const auto count = as_constant(cx, call.argument(0));
  if (!count || *count < 1 || *count > 3)
    return {};
  Values values;
  for (std::uint32_t axis = 0; axis < *count; ++axis) {
    const Size symbol = fresh_extent(cx);
    const Value value = values.emplace_back(make(cx, Number{dtypes::int64, symbol}, call.span));
    if (call.name.ends_with("grid"))
      trace_value(cx, value, ir::ParallelId{ir::ParallelId::Level::Global, axis, symbol},
                  call.span);
  }
  return *count == 1 ? values.front() : tuple(cx, std::move(values), call.span);
}

/// `threadIdx`, `blockIdx`, `blockDim` or `gridDim`.
class Coordinates final : public Object {
public:
  explicit Coordinates(std::optional<ir::ParallelId::Level> level) : level_(level) {}

  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    const std::size_t axis = std::string_view("xyz").find(name);
    if (name.size() != 1 || axis == std::string_view::npos)
      return {};
    const Size symbol = fresh_extent(cx);
    const Value value = make(cx, Number{dtypes::int32, symbol}, span);
    if (level_)
      trace_value(cx, value, ir::ParallelId{*level_, static_cast<std::uint32_t>(axis), symbol},
                  span);
    return value;
  }

private:
  std::optional<ir::ParallelId::Level> level_;
};

Value atomic(Context& cx, const Call& call) {
  if (call.positional.size() != 3)
    return {};
  const Value old = scalar(cx, array_type(cx, call.argument(0)).dtype, Backend::NumPy, call.span);
  trace_atomic(cx, last_part(call.name), call.argument(0), call.argument(1), call.argument(2), old,
               call.span);
  return old;
}

} // namespace

void add_intrinsics(Library& library) {
  library.add("numba", "prange", parallel_range);
  library.add("numba", "objmode", record_maker(interpreter_record, ""));

  library.add("numba", "literally literal_unroll", pass_through);
  library.add("numba", "get_thread_id get_num_threads", [](Context& cx, const Call& call) {
    return integer(cx, fresh_extent(cx), call.span);
  });
  library.add("numba.typed", "List Dict",
              [](Context& cx, const Call& call) { return something(cx, call.span); });

  library.add("numba.cuda", "grid gridsize", per_axis);
  const auto add_coordinates = [&](std::string_view names,
                                   std::optional<ir::ParallelId::Level> level) {
    library.add_constant("numba.cuda", names,
                         [level](Context& cx) { return make_object<Coordinates>(cx, {}, level); });
  };
  add_coordinates("threadIdx", ir::ParallelId::Level::Thread);
  add_coordinates("blockIdx", ir::ParallelId::Level::Block);
  add_coordinates("blockDim gridDim", std::nullopt);
  library.add("numba.cuda", "syncthreads", [](Context& cx, const Call& call) {
    trace_value(cx, {}, ir::Barrier{}, call.span);
    return none(cx, call.span);
  });
  library.add("numba.cuda.atomic", "add sub max min and_ or_ xor exch", atomic);
  library.add("numba.cuda", "shared.array local.array device_array",
              [](Context& cx, const Call& call) {
                return call_value(cx, external(cx, "numpy.empty"), call);
              });
  library.add("numba.cuda", "to_device", pass_through);
}

} // namespace kernlint::numba
