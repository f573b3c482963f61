#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_captured_array {
namespace {

Verdict verdict(const pallas::Misuse& misuse) {
  if (misuse.kind != pallas::Misuse::Kind::Captured)
    return std::nullopt;
  return Finding{
      .message = misuse.is_constant
                     ? "the kernel uses a constant array, which Pallas cannot capture"
                     : "the kernel uses a JAX value from outside, which Pallas cannot capture",
      .primary = {misuse.span, "is not passed to `pallas_call`"},
      .labels = {{misuse.origin, "made here"}},
      .help = misuse.is_constant
                  ? "pass it as an operand, or build it with `jnp.arange`, `jnp.full` and their kin"
                  : "pass it as an operand; if it is a number, make it a Python one, or static in "
                    "`jax.jit`",
      .cause = misuse.origin};
}

} // namespace

extern const Rule definition{
    "pallas-captured-array",
    Severity::Error,
    "A kernel or an index map uses an array that is not passed to it as an operand.",
    R"text(
Since JAX 0.4.32, a kernel must get every array as an operand of the `pallas_call`. It cannot
capture a JAX array, even a scalar one, from a global, a closure or `functools.partial`. A
non-static argument of a `jax.jit` function is such an array, even if it is annotated `float`. A
kernel also cannot use a NumPy array, or a constant such as `jnp.array([1.0, 2.0])`.

Not reported:

- Python and NumPy scalars;
- `table[k]` of a NumPy array with a static `k`;
- reading the shape or dtype of an outer array;
- `jnp.arange`, `zeros` and `full` inside the kernel;
- a parameter that is not known to be an array.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

scale = jnp.float32(2.0)

def kernel(x_ref, o_ref):
    o_ref[...] = scale * x_ref[...]

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

scale = 2.0

def kernel(x_ref, o_ref):
    o_ref[...] = scale * x_ref[...]

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_captured_array
