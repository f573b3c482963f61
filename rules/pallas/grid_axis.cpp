#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_grid_axis {
namespace {

Verdict verdict(const pallas::GridAxis& axis) {
  if (!axis.span)
    return std::nullopt;
  const std::string axes = counted(axis.grid_rank, "axis", "axes");
  if (axis.is_semantics)
    return Finding{concat("`dimension_semantics` has ", counted(axis.number, "entry", "entries"),
                          ", but the grid has ", axes),
                   {axis.span, counted(axis.number, "entry", "entries")},
                   {{axis.grid, axes}},
                   "give one entry for each axis of the grid"};
  return Finding{concat("the kernel asks about axis ", axis.number, ", but the grid has ", axes),
                 {axis.span, "no such axis"},
                 {{axis.grid, axes}},
                 axis.grid_rank == 0
                     ? "give the call a `grid=`"
                     : "axes count from 0; use one that the grid has, or add one to it"};
}

} // namespace

extern const Rule definition{
    "pallas-grid-axis",
    Severity::Error,
    "A kernel uses a grid axis that does not exist, or `dimension_semantics` does not match the "
    "grid's rank.",
    R"text(
In `pl.program_id(a)` and `pl.num_programs(a)`, `a` must be an axis of the grid, counted from 0.
This is checked in the kernel and in its helpers. A call with no `grid` has no axes. On TPU,
`dimension_semantics` must have one entry for each grid axis.

Not reported: the bodies of `emit_pipeline`, which have their own grid, and branches that a static
condition never takes.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    o_ref[...] = jnp.full((4,), pl.program_id(1))

out = jax.ShapeDtypeStruct((12,), jnp.int32)
pl.pallas_call(kernel, out, grid=(3,), out_specs=pl.BlockSpec((4,), lambda i: (i,)))()
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    o_ref[...] = jnp.full((4,), pl.program_id(0))

out = jax.ShapeDtypeStruct((12,), jnp.int32)
pl.pallas_call(kernel, out, grid=(3,), out_specs=pl.BlockSpec((4,), lambda i: (i,)))()
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_grid_axis
