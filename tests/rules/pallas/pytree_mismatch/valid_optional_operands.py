# None stands for an absent input and output on both sides, under matching conditions, and
# top-level lists and tuples are interchangeable.
# Ran on jax 0.10.2.

# --- valid
import sys

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def shift_kernel(x_ref, bias_ref, o_ref, peak_ref):
    x = x_ref[...]
    if bias_ref is not None:
        x = x + bias_ref[...]
    o_ref[...] = x
    if peak_ref is None:
        return
    peak_ref[...] = x.max(axis=1)


def shift(x, bias=None, *, with_peak=False):
    rows, cols = x.shape
    tile = pl.BlockSpec((8, cols), lambda i: (i, 0))
    in_specs = [tile]
    in_specs.append(None if bias is None else pl.BlockSpec((cols,), lambda i: (0,)))
    out_shape = (jax.ShapeDtypeStruct(x.shape, x.dtype),)
    out_specs = [tile]
    if with_peak:
        out_shape += (jax.ShapeDtypeStruct((rows,), x.dtype),)
        out_specs += [pl.BlockSpec((8,), lambda i: i)]
    else:
        out_shape = (*out_shape, None)
        out_specs = [*out_specs, None]
    return pl.pallas_call(
        shift_kernel,
        out_shape=out_shape,
        grid=rows // 8,
        in_specs=in_specs,
        out_specs=out_specs,
        interpret=True,
    )(x, bias)


if __name__ == "__main__":
    x = jnp.ones((16, 4))
    np.testing.assert_allclose(shift(x)[0], 1.0)
    np.testing.assert_allclose(shift(x, jnp.ones(4), with_peak=True)[1], 2.0)
    np.testing.assert_allclose(shift(x, with_peak="--peak" in sys.argv)[0], 1.0)
