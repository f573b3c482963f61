// Random numbers, in NumPy's two interfaces and in JAX's.
#include "analyzer/models/models.h"

#include <algorithm>

namespace kernlint::python {
namespace {

constexpr std::string_view generator = "numpy.random.Generator";

/// A sampler whose shape is the argument at `position`, and whose dtype has `category`.
Model sampler(std::size_t position, int category) {
  return [=](Context& cx, const Call& given) {
    const Call call = given.after(record_of(given.argument(0), generator) ? 1 : 0);
    const Backend backend = backend_of(cx, call);
    const Value size = call.argument(position, backend == Backend::Jax ? "shape" : "size");
    ArrayType type = is_absent(size) ? ArrayType() : shape_argument(cx, size);
    // Numba's take no arrays for their parameters.
    const bool has_scalars =
        in_compiled_code(cx) ||
        std::ranges::all_of(call.positional, [&](Value v) { return is_scalar(cx, v); });
    if (is_absent(size) && has_scalars && !call.is_open() && call.keywords.empty())
      type.shape.emplace();
    const std::size_t later = backend == Backend::Jax && category == 1 ? 3 : 1;
    type.dtype = dtype_or(cx, call, call.argument(position + later, "dtype"),
                          default_dtype(category, backend));
    // One sample is a Python number.
    const bool is_one = type.shape == Shape() && !cx.dialect &&
                        given.positional.size() == call.positional.size() &&
                        backend == Backend::NumPy;
    type.backend = is_one ? Backend::Python : backend;
    type.dtype.weak = is_one;
    return make_array(cx, std::move(type), call.span);
  };
}

/// An integer stands for its `arange`.
Value choose_from(Context& cx, const Call& call) {
  ArrayType type = array_argument(cx, call, 0);
  const bool is_count = is_scalar(cx, call.argument(0));
  if (!is_count && (!type.shape || type.shape->size() != 1))
    return {};
  const Value size = call.argument(1, "size");
  const DType dtype = is_count ? dtypes::int64 : type.dtype;
  if (call.name.ends_with("choice"))
    type = is_absent(size) ? ArrayType{.shape = Shape()} : shape_argument(cx, size);
  else if (is_count)
    type.shape = Shape{as_size(cx, call.argument(0))};
  type.dtype = dtype;
  type.backend = Backend::NumPy;
  return call.is_open() ? Value() : make_array(cx, std::move(type), call.span);
}

Value sample_by_extents(Context& cx, const Call& call) {
  ArrayType type = shape_argument(cx, make(cx, Tuple{call.positional, call.more_positional}));
  if (type.shape == Shape())
    return real(cx, std::nullopt, call.span);
  type.dtype = dtypes::float64;
  type.backend = Backend::NumPy;
  return make_array(cx, std::move(type), call.span);
}

} // namespace

void add_random(Library& library) {
  constexpr std::string_view both = "numpy.random numpy.random.Generator";
  library.add("numpy.random", "default_rng RandomState", record_maker(generator, ""));
  library.add(both, "random random_sample standard_normal", sampler(0, 2));
  library.add(both, "exponential", sampler(1, 2));
  library.add(both, "normal uniform gamma beta lognormal", sampler(2, 2));
  library.add(both, "poisson", sampler(1, 1));
  library.add(both, "randint integers binomial", sampler(2, 1));
  library.add("numpy.random", "rand randn", sample_by_extents);
  library.add("numpy.random", "choice permutation", choose_from);
  library.add("numpy.random", "seed", do_nothing);
  library.add("jax.random", "normal uniform", sampler(1, 2));
  library.add("jax.random", "randint", sampler(1, 1));
}

} // namespace kernlint::python
