#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_invalid_argument {
namespace {

using Kind = pallas::BadArgument::Kind;

std::pair<std::string, std::string> words_for(const pallas::BadArgument& argument) {
  const std::string counting =
      "positions count the flattened leaves, with the scalar-prefetch operands and without `None`";
  switch (argument.kind) {
  case Kind::NoGrid: return {"the grid is `None`", "write `grid=()`, or leave it out"};
  case Kind::FloatGrid:
    return {"an extent of the grid is a float", "use `//`, or `pl.cdiv(n, block)` to round up"};
  case Kind::BareBlock:
    return {"the block shape is a number, not a tuple", "add a comma: `(128,)`"};
  case Kind::BesideGridSpec:
    return {concat("`", argument.subject, "` is given together with `grid_spec`"),
            "move it into the grid spec"};
  case Kind::OutShape:
    return {"`out_shape` needs a shape and a dtype for each output",
            "write `jax.ShapeDtypeStruct(shape, dtype)`"};
  case Kind::Scratch:
    return {"a scratch shape needs a memory space, which `ShapeDtypeStruct` lacks",
            "write `pltpu.VMEM(shape, dtype)`, or your back end's equivalent"};
  case Kind::Keyword:
    return {concat("the function that `pallas_call` returns takes no keywords, but gets `",
                   argument.subject, "=`"),
            "pass arrays by position, and bind other values with `functools.partial(kernel, ...)`"};
  case Kind::Option:
    return {concat("`pallas_call` has no option `", argument.subject, '`'), argument.detail};
  case Kind::AliasRange:
    return {concat("`input_output_aliases` names ", argument.subject, ", but the call has ",
                   argument.detail),
            counting};
  case Kind::AliasTypes: break;
  }
  return {concat("`input_output_aliases` pairs ", argument.subject, ", with ", argument.detail),
          "pair arrays of one shape and dtype; " + counting};
}

Verdict verdict(const pallas::BadArgument& argument) {
  if (!argument.span)
    return std::nullopt;
  auto [message, help] = words_for(argument);
  return Finding{std::move(message),
                 {argument.span, "JAX refuses this"},
                 {{argument.origin, "made here"}},
                 std::move(help)};
}

} // namespace

extern const Rule definition{
    "pallas-invalid-argument",
    Severity::Error,
    "`pallas_call` gets an invalid argument, which JAX rejects before it traces the kernel.",
    R"text(
These cases are reported:

- The grid is `None`, or contains a float, such as `n / block`.
- A block shape is a number instead of a tuple, such as `(128)` instead of `(128,)`.
- `grid_spec` is passed together with `grid`, `in_specs`, `out_specs` or `scratch_shapes`.
- `out_shape` is a shape with no dtype, or a scratch shape is a `ShapeDtypeStruct`.
- The function that `pallas_call` returns is called with a keyword.
- `input_output_aliases` has a position out of range, or pairs arrays of different shape or dtype.

Not reported: a grid that is an integer or a list, or that has named axes or traced extents; an
array as `out_shape`; a Python number as an operand; a float as a block size.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = -x_ref[...]

x = jnp.ones(64)
spec = pl.BlockSpec((16,), lambda i: (i,))
pl.pallas_call(kernel, x, grid=(x.size / 16,), in_specs=[spec], out_specs=spec)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = -x_ref[...]

x = jnp.ones(64)
spec = pl.BlockSpec((16,), lambda i: (i,))
pl.pallas_call(kernel, x, grid=(x.size // 16,), in_specs=[spec], out_specs=spec)(x)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_invalid_argument
