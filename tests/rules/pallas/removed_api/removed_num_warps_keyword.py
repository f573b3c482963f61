# num_warps is passed straight to pallas_call, which stopped taking back-end keywords in jax
# 0.4.27.
# Ran on jax 0.10.2.
# With the fault: TypeError: pallas_call() got an unexpected keyword argument 'num_warps'
# See https://github.com/microsoft/folx/issues/33

# --- faulty
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.pallas import BlockSpec, pallas_call


def residual_kernel(x_ref, skip_ref, o_ref):
    o_ref[...] = jnp.tanh(x_ref[...]) + skip_ref[...]


def residual(x, skip, *, num_warps=4, interpret=False):
    rows, cols = x.shape
    row = BlockSpec((1, cols), lambda i: (i, 0))
    return pallas_call(
        residual_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows,),
        in_specs=[row] * 2,
        out_specs=row,
        num_warps=num_warps,  # note: pallas-removed-api
        interpret=interpret,
    )(x, skip)


if __name__ == "__main__":
    np.testing.assert_allclose(residual(jnp.zeros((4, 64)), jnp.ones((4, 64)), interpret=True), 1.0)


# --- repaired
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.pallas import triton as pltriton
from jax.experimental.pallas import BlockSpec, pallas_call


def residual_kernel(x_ref, skip_ref, o_ref):
    o_ref[...] = jnp.tanh(x_ref[...]) + skip_ref[...]


def residual(x, skip, *, num_warps=4, interpret=False):
    rows, cols = x.shape
    row = BlockSpec((1, cols), lambda i: (i, 0))
    return pallas_call(
        residual_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        grid=(rows,),
        in_specs=[row] * 2,
        out_specs=row,
        compiler_params=pltriton.CompilerParams(num_warps=num_warps),
        interpret=interpret,
    )(x, skip)


if __name__ == "__main__":
    np.testing.assert_allclose(residual(jnp.zeros((4, 64)), jnp.ones((4, 64)), interpret=True), 1.0)
