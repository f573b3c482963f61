# The scratch buffer and the output are filled by DMA copies, with no subscript store to the
# output.
# Ran on jax 0.10.2, TPU interpret mode.

# --- valid
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def double_rows_kernel(x_hbm, o_hbm, buffer, sem):
    rows = pl.ds(pl.program_id(0) * 8, 8)
    fetch = pltpu.make_async_copy(x_hbm.at[rows], buffer, sem)
    fetch.start()
    fetch.wait()
    buffer[...] *= 2.0
    pltpu.async_copy(buffer, o_hbm.at[rows], sem).wait()


def double_rows(x):
    rows, cols = x.shape
    anywhere = pl.BlockSpec(memory_space=pl.ANY)
    return pl.pallas_call(
        double_rows_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows // 8,),
        in_specs=[anywhere],
        out_specs=anywhere,
        scratch_shapes=[pltpu.VMEM((8, cols), x.dtype), pltpu.SemaphoreType.DMA],
        interpret=pltpu.InterpretParams(),
    )(x)


if __name__ == "__main__":
    np.testing.assert_allclose(double_rows(jnp.ones((16, 128))), 2.0)
