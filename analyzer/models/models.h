// Models of Python's own library, NumPy, JAX, and the arrays of CuPy and PyCUDA. PyTorch's are in
// `torch/torch.h`, and those of the kernel frameworks in `analyzer/frameworks`.
#pragma once

#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"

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
void add_array_reductions(Library& library);
void add_array_products(Library& library);
void add_array_joins(Library& library);
void add_array_selection(Library& library);
void add_random(Library& library);
void add_device_arrays(Library& library);
void add_jax_transforms(Library& library);
void add_jax_control_flow(Library& library);
void add_pytrees(Library& library);

inline void add_python(Library& library) {
  for (const auto add :
       {add_builtins, add_iteration, add_type_tests, add_container_methods, add_standard_library,
        add_file_paths, add_array_creation, add_array_shapes, add_array_math, add_array_reductions,
        add_array_products, add_array_joins, add_array_selection, add_random, add_device_arrays,
        add_jax_transforms, add_jax_control_flow, add_pytrees})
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

/// The axis that `value` names among `rank`, if it is constant. One beyond the rank is refused.
std::optional<std::size_t> axis_argument(Context& cx, const Call& call, Value value,
                                         std::size_t rank);
/// Refuses the call for the shape of its first argument.
void refuse_shape(Context& cx, const Call& call, Misfit::Kind kind, Misfit::Operand other = {},
                  std::int64_t number = 0);
/// An array of the first argument's dtype, and of `shape`. In NumPy it may share its memory.
Value with_shape(Context& cx, const Call& call, ArrayType shape);
/// The number of elements of the first argument.
Size count_of(Context& cx, const Call& call);

/// How the dtype of a function's result follows from the common one of its arguments.
enum class Gives : std::uint8_t {
  Common,
  /// Like `Common`, but bools become integers.
  Numeric,
  /// `floor` and its kin, which keep an integer only in some versions of NumPy.
  Rounded,
  Inexact,
  Real,
  Bool,
  Index,
  Sum,
  RunningSum,
  Mean,
};
DType result_dtype(Context& cx, Gives gives, DType common, Backend backend);

/// Gives back its first argument. Without one, as in `@jit(static_argnums=0)`, it gives itself.
Value pass_through(Context& cx, const Call& call);
/// Gives `None` and changes nothing.
Value do_nothing(Context& cx, const Call& call);
/// A model that makes a `Record` of its arguments, which take the space-separated `fields` in turn.
/// `type` must outlive the library.
Model record_maker(std::string_view type, std::string_view fields);
/// What a tracing function sees of `tree`: arrays of the same types, with no known values.
Value traced(Context& cx, Value tree, bool keeps_weak = true);
/// The same for what crosses a loop or a branch, where a weak type gives way to one we do not know.
inline Value carried(Context& cx, Value tree) { return traced(cx, tree, false); }
/// Traces `body` as a loop over `range(start, stop, step)`; it gets the counter.
void trace_counted_loop(Context& cx, const Range& range, Span span,
                        llvm::function_ref<void(Value)> body);

} // namespace kernlint::python
