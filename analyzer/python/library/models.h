// Models of Python's own library, NumPy and JAX. No kernel framework is among them.
#pragma once

#include "analyzer/python/evaluator/arrays.h"
#include "analyzer/python/evaluator/calls.h"
#include "analyzer/python/evaluator/containers.h"
#include "analyzer/python/evaluator/evaluate.h"

namespace kernlint::python {

void add_builtins(Library& library);
void add_iteration(Library& library);
void add_type_tests(Library& library);
void add_container_methods(Library& library);
void add_standard_library(Library& library);
void add_file_paths(Library& library);
void add_array_creation(Library& library);
void add_array_shapes(Library& library);
void add_array_math(Library& library);
void add_jax_transforms(Library& library);
void add_jax_control_flow(Library& library);
void add_pytrees(Library& library);

inline void add_python(Library& library) {
  for (const auto add : {add_builtins, add_iteration, add_type_tests, add_container_methods,
                         add_standard_library, add_file_paths, add_array_creation, add_array_shapes,
                         add_array_math, add_jax_transforms, add_jax_control_flow, add_pytrees})
    add(library);
}

inline constexpr std::string_view array_modules = "numpy jax.numpy";
/// With `array`, whose functions are the methods of arrays.
inline constexpr std::string_view arrays_and_methods = "numpy jax.numpy array";

/// The array library whose function is called; for a method, that of its array.
Backend backend_of(Context& cx, const Call& call);
/// An argument as an array of the library that is called.
ArrayType array_argument(Context& cx, const Call& call, std::size_t position,
                         std::string_view keyword = {});
/// The dtype that `argument` names, or `otherwise` if it is absent.
DType dtype_or(Context& cx, const Call& call, Value argument, DType otherwise);
/// One constant axis or several; nothing if they are not known.
std::optional<std::vector<std::int64_t>> axes_argument(Context& cx, Value value);

/// Gives back its first argument. Without one, as in `@jit(static_argnums=0)`, it gives itself.
Value pass_through(Context& cx, const Call& call);
/// Gives `None` and changes nothing.
Value do_nothing(Context& cx, const Call& call);
/// A model that makes a `Record` of its arguments, which take the space-separated `fields` in turn.
/// `type` must outlive the library.
Model record_maker(std::string_view type, std::string_view fields);
/// What a tracing function sees of `tree`: arrays of the same types, with no known values.
Value traced(Context& cx, Value tree);
/// Traces `body` as a loop over `range(start, stop, step)`; it gets the counter.
void trace_counted_loop(Context& cx, const Range& range, Span span,
                        llvm::function_ref<void(Value)> body);

} // namespace kernlint::python
