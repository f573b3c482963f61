# Removed names appear only behind hasattr and try/except guards that keep old JAX releases
# working.
# Ran on jax 0.10.2.
# See https://github.com/microsoft/folx/pull/34

# --- valid
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu
from jax.experimental.pallas import triton as plgpu


def gpu_params(num_warps):
    if hasattr(plgpu, "CompilerParams"):
        return plgpu.CompilerParams(num_warps=num_warps)
    return plgpu.TritonCompilerParams(num_warps=num_warps)


try:
    ANY_SPACE = pltpu.ANY
except AttributeError:
    ANY_SPACE = pl.ANY


def abs_kernel(x_ref, o_ref):
    o_ref[...] = jnp.abs(x_ref[...])


out = pl.pallas_call(
    abs_kernel,
    out_shape=jax.ShapeDtypeStruct((16,), jnp.float32),
    compiler_params=gpu_params(2),
    interpret=True,
)(-jnp.ones((16,), jnp.float32))
np.testing.assert_allclose(out, 1.0)
