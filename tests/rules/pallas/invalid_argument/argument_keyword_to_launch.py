# A static parameter is passed by keyword to the function that pallas_call returns, which takes
# positional arrays only.
# Ran on jax 0.10.2.
# With the fault: TypeError: _pallas_call.<locals>.wrapped() got an unexpected keyword argument
# 'levels'

# --- faulty
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def posterize_kernel(x_ref, o_ref, *, levels=2):
    o_ref[...] = jnp.floor(x_ref[...] * levels) / levels


def posterize(image, levels):
    height, width = image.shape
    band = pl.BlockSpec((4, width), lambda i: (i, 0))
    launch = pl.pallas_call(
        posterize_kernel,
        out_shape=jax.ShapeDtypeStruct(image.shape, image.dtype),
        grid=(pl.cdiv(height, 4),),
        in_specs=[band],
        out_specs=band,
        interpret=True,
    )
    return launch(image, levels=levels)  # error: pallas-invalid-argument


if __name__ == "__main__":
    np.testing.assert_allclose(posterize(jnp.full((8, 8), 0.3), 4), 0.25)


# --- repaired
import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def posterize_kernel(x_ref, o_ref, *, levels=2):
    o_ref[...] = jnp.floor(x_ref[...] * levels) / levels


def posterize(image, levels):
    height, width = image.shape
    band = pl.BlockSpec((4, width), lambda i: (i, 0))
    launch = pl.pallas_call(
        functools.partial(posterize_kernel, levels=levels),
        out_shape=jax.ShapeDtypeStruct(image.shape, image.dtype),
        grid=(pl.cdiv(height, 4),),
        in_specs=[band],
        out_specs=band,
        interpret=True,
    )
    return launch(image)


if __name__ == "__main__":
    np.testing.assert_allclose(posterize(jnp.full((8, 8), 0.3), 4), 0.25)
