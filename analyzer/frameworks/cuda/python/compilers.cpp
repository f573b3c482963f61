#include "analyzer/frameworks/cuda/python/compilers.h"

#include "analyzer/python/evaluator/roots/foreign_calls.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/values.h"

namespace kernlint::cuda {
namespace {

using namespace python;
using Convention = ir::ForeignCall::Convention;

Shape extents_of(Context& cx, Value given) {
  constexpr std::size_t axes = 3;
  const std::optional<Values> items = given ? known_items(cx, given) : Values();
  Shape extents;
  for (const Value item : items.value_or(Values()))
    extents.push_back(refine(cx, as_size(cx, item)));
  extents.resize(axes, items ? 1 : Size::unknown());
  return extents;
}

/// CuPy's `kernel(grid, block, (x, n))`, or PyCUDA's `kernel(x, n, grid=grid, block=block)`.
void record_launch(Context& cx, ir::ForeignCall launch, const Call& call) {
  const bool is_cupy = launch.convention == Convention::Bytes;
  if (call.more_keywords || (is_cupy && call.more_positional))
    return;
  launch.grid = extents_of(cx, is_cupy ? call.argument(0, "grid") : call.keyword("grid"));
  launch.block = extents_of(cx, is_cupy ? call.argument(1, "block") : call.keyword("block"));
  if (const Value bytes = call.keyword(is_cupy ? "shared_mem" : "shared"))
    launch.shared_bytes = refine(cx, size_if_integer(cx, bytes));
  Call passed{
      .positional = call.positional, .span = call.span, .more_positional = call.more_positional};
  if (is_cupy) {
    const Value given = call.argument(2, "args");
    const std::optional<Values> items = given ? known_items(cx, given) : std::nullopt;
    passed = {.positional = items.value_or(Values()), .span = call.span, .more_positional = !items};
  }
  record_foreign_call(cx, std::move(launch), passed);
}

/// `name` may be qualified, and may have template arguments.
Value compiled_function(Context& cx, Convention convention, Span compilation,
                        std::string_view name) {
  name = name.substr(0, name.find('<'));
  const ir::ForeignCall callee{
      convention, std::string(name.substr(name.rfind(':') + 1)), {}, compilation};
  return modelled_function(
      cx,
      [callee](Context& inner, const Call& call) {
        (callee.is_launch() ? record_launch : record_foreign_call)(inner, callee, call);
        return callee.is_launch() ? none(inner, call.span) : unknown(inner, call.span);
      },
      compilation);
}

Value kernel_named(Context& cx, Convention convention, Span compilation, Value name) {
  return name.as<String>() ? compiled_function(cx, convention, compilation, name.as<String>()->text)
                           : Value();
}

class CompiledModule final : public Object {
public:
  CompiledModule(Convention convention, Span compilation)
      : convention_(convention), compilation_(compilation) {}

  Value attribute(Context& cx, Value /*self*/, std::string_view name, Span span) override {
    if (convention_ == Convention::Function)
      return compiled_function(cx, convention_, compilation_, name);
    if (name != "get_function")
      return {};
    return modelled_function(
        cx,
        [this](Context& inner, const Call& call) {
          return kernel_named(inner, convention_, compilation_, call.argument(0, "name"));
        },
        span);
  }

private:
  Convention convention_;
  Span compilation_;
};

Model module_with(Convention convention) {
  return [convention](Context& cx, const Call& call) {
    return make_object<CompiledModule>(cx, call.span, convention, call.span);
  };
}

} // namespace

std::span<const Compiler> compilers() {
  static constexpr auto all = std::to_array<Compiler>({
      {"cupy.RawKernel cupy.RawModule", 0, "code", "options"},
      {"pycuda.compiler.SourceModule pycuda.compiler.DynamicSourceModule", 0, "source", "options"},
      {"torch.utils.cpp_extension.load_inline", 2, "cuda_sources", "extra_cuda_cflags",
       "#include <torch/types.h>\n__global__"},
      {"torch.cuda._compile_kernel", 0, "kernel_source", "nvcc_options"},
      {"cuda.core.Program cuda.core.experimental.Program", 0, "code"},
      {"cuda.nvrtc.nvrtcCreateProgram cuda.bindings.nvrtc.nvrtcCreateProgram", 0, "src"},
      {"numba.cuda.CUSource", 0, "data"},
  });
  return all;
}

void add_python_models(Library& library) {
  library.add("cupy", "RawKernel", [](Context& cx, const Call& call) {
    return kernel_named(cx, Convention::Bytes, call.span, call.argument(1, "name"));
  });
  library.add("cupy", "RawModule", module_with(Convention::Bytes));
  library.add("pycuda.compiler", "SourceModule DynamicSourceModule",
              module_with(Convention::SizedBytes));
  // With no `functions`, the source binds them itself, under any names.
  library.add("torch.utils.cpp_extension", "load_inline", [](Context& cx, const Call& call) {
    return is_absent(call.argument(3, "functions")) ? Value()
                                                    : module_with(Convention::Function)(cx, call);
  });
}

} // namespace kernlint::cuda
