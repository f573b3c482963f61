# Shapes, dtypes, num_programs of a static grid, Python and NumPy scalars and elements of NumPy
# tables are static: they may steer Python control flow and are not captured arrays.
# Ran on jax 0.10.2.

# --- valid
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl

TAPS = np.array([0.25, 0.5, 0.25], np.float32)
GAIN = np.float32(2.0)


def smooth(x, *, clamp):
    rows, cols = x.shape
    width = cols - len(TAPS) + 1

    def kernel(x_ref, o_ref):
        acc = jnp.zeros((x_ref.shape[0], width), jnp.float32)
        for k in range(TAPS.shape[0]):
            acc += TAPS[k] * x_ref[:, k : k + width].astype(jnp.float32)
        if clamp and jnp.issubdtype(x.dtype, jnp.floating):
            acc = jnp.minimum(acc, float(np.finfo(np.float16).max))
        if pl.num_programs(0) > 1 and acc.ndim == 2:
            acc *= GAIN
        o_ref[...] = acc.astype(o_ref.dtype)

    return pl.pallas_call(
        kernel,
        out_shape=jax.ShapeDtypeStruct((rows, width), x.dtype),
        grid=(rows // 4,),
        in_specs=[pl.BlockSpec((4, cols), lambda i: (i, 0))],
        out_specs=pl.BlockSpec((4, width), lambda i: (i, 0)),
        interpret=True,
    )(x)


if __name__ == "__main__":
    run = jax.jit(smooth, static_argnames="clamp")
    np.testing.assert_allclose(run(jnp.ones((8, 18)), clamp=True), 2.0)
