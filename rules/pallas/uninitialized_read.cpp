#include "analyzer/frameworks/pallas/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_uninitialized_read {
namespace {

Verdict verdict(const pallas::Contents& ref) {
  if (!ref.early_read)
    return std::nullopt;
  return Finding{.message = concat(ref.name.empty() ? "this ref" : concat('`', ref.name, '`'),
                                   " is read before anything has been stored in it"),
                 .primary = {ref.early_read, concat(ref.is_output ? "an output" : "scratch memory",
                                                    " starts with no contents")},
                 .labels = {{ref.launch, "launched here"}},
                 .help = "fill it in the first step, under `@pl.when(pl.program_id(axis) == 0)`"};
}

} // namespace

extern const Rule definition{
    "pallas-uninitialized-read",
    Severity::Error,
    "An output or scratch ref is read before anything is stored in it.",
    R"(
Output and scratch refs do not start as zeros: they hold NaN in the interpreter, and arbitrary
values on hardware. `o_ref[...] += x` counts as a read.

Not reported:

- outputs in `input_output_aliases`;
- a ref with any store that may initialize it, even under `pl.when`, meaning a store whose value
  does not depend on the ref's contents;
- a ref that is passed to a DMA;
- a read whose value `jnp.where` may discard.
)",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] += x_ref[...]

pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((8,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=pl.BlockSpec((8,), lambda i: (0,)),
)(jnp.ones(32))
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    @pl.when(pl.program_id(0) == 0)
    def _():
        o_ref[...] = jnp.zeros_like(o_ref)

    o_ref[...] += x_ref[...]

pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((8,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=pl.BlockSpec((8,), lambda i: (0,)),
)(jnp.ones(32))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_uninitialized_read
