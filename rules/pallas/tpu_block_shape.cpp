#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_tpu_block_shape {
namespace {

Verdict verdict(const pallas::TpuBlock& tiling) {
  if (!tiling.span)
    return std::nullopt;
  const std::size_t rank = tiling.block.size();
  if (rank == 0)
    return Finding{
        concat("the block for `", tiling.path, "` has no dimensions, but on TPU it needs one"),
        {tiling.span, "a scalar"},
        {{tiling.launch, "is for TPU"}},
        "reshape the array to `(1,)`, or put it in `pltpu.SMEM`"};
  for (std::size_t back = 1; back <= std::min<std::size_t>(rank, 2); ++back) {
    const std::size_t axis = rank - back;
    const std::int64_t tile = back == 1 ? 128 : 8;
    const std::int64_t size = tiling.block[axis].constant().value_or(tile);
    if (size % tile == 0 || equal(tiling.array[axis], size) != Truth::No ||
        (back == 2 && tiling.takes_few_rows && size > 0 && tile % size == 0))
      continue;
    return Finding{
        .message =
            concat("on TPU, a block's ", back == 1 ? "last" : "second-last",
                   " size must be a multiple of ", tile, " or equal to the array's, but for `",
                   tiling.path, "` it is ", size, " of ", to_string(tiling.array[axis])),
        .primary = {tiling.span, "block shape is " + to_string(tiling.block)},
        .labels = {{tiling.entries[axis], concat("this is ", size)}, {tiling.launch, "is for TPU"}},
        .help = concat("use ", (size / tile + 1) * tile, " or the whole axis; `None` counts as 1"),
        .cause = tiling.entries[axis]};
  }
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "pallas-tpu-block-shape",
    Severity::Error,
    "A block shape on TPU is not a multiple of the hardware's 8 x 128 tile.",
    R"text(
On TPU, a block's last dimension must be a multiple of 128, and its second-last a multiple of 8.
Either may instead equal the array's own dimension. Since JAX 0.12.2, the second-last may also be 1,
2 or 4. A squeezed (`None`) entry counts as 1, and a block needs at least one dimension. The
interpreters accept any block shape, so the error appears only when compiling for TPU.

kernlint treats a call as a TPU call if it uses `pltpu.CompilerParams`, a `PrefetchScalarGridSpec`
or a TPU memory space, unless `interpret` is known to be set.

Not reported: dimensions before the last two, arrays of unknown size, operands outside VMEM, scratch
buffers, and SparseCore kernels.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

def kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref[...])

x = jnp.ones((8, 256))
spec = pl.BlockSpec((8, 64), lambda j: (0, j))
params = pltpu.CompilerParams(dimension_semantics=("parallel",))
call = pl.pallas_call(kernel, x, grid=(4,), in_specs=[spec], out_specs=spec, compiler_params=params)
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

def kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref[...])

x = jnp.ones((8, 256))
spec = pl.BlockSpec((8, 128), lambda j: (0, j))
params = pltpu.CompilerParams(dimension_semantics=("parallel",))
call = pl.pallas_call(kernel, x, grid=(2,), in_specs=[spec], out_specs=spec, compiler_params=params)
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_tpu_block_shape
