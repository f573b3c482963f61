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
      .primary = {misuse.span, "is no operand of the call"},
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
    "A kernel or an index map computes with an array that is none of its operands.",
    R"text(
From JAX 0.4.32, all arrays reach a kernel as operands. It cannot use a JAX array of any rank from a
global, a closure or `functools.partial`. An argument of `jax.jit` that is not static is one, even
if it is annotated `float`. Nor can it use a NumPy array, or `jnp.array([1.0, 2.0])`.

Not reported: Python and NumPy scalars; `table[k]` of a NumPy table with a static `k`; an outer
array's shape or dtype; `jnp.arange`, `zeros` and `full` in the kernel; a parameter of unknown kind.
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
