# Leading positional partial arguments, a defaulted ref, *refs, a dict output and keyword scratch
# all bind correctly, and returning a None-valued helper is allowed.
# Ran on jax 0.10.2.

# --- valid
import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu


def _put(ref, value):
    ref[...] = value


def power_kernel(exponent, x_ref, o_ref, sign_ref=None):
    if sign_ref is not None:
        sign_ref[...] = jnp.sign(x_ref[...])
    return _put(o_ref, x_ref[...] ** exponent)


def sum_kernel(*refs):
    *inputs, o_ref = refs
    o_ref[...] = sum(ref[...] for ref in inputs)


def split_kernel(x_ref, out, *, tmp_ref):
    tmp_ref[...] = jnp.floor(x_ref[...])
    out["whole"][...] = tmp_ref[...]
    out["rest"][...] = x_ref[...] - tmp_ref[...]


x = jnp.full((8, 128), 1.5, jnp.float32)
like = jax.ShapeDtypeStruct(x.shape, x.dtype)
call = functools.partial(pl.pallas_call, interpret=True)

np.testing.assert_allclose(call(functools.partial(power_kernel, 2), like)(x), 2.25)
np.testing.assert_allclose(call(functools.partial(power_kernel, 2), [like, like])(x)[1], 1.0)
np.testing.assert_allclose(call(sum_kernel, like)(*[x] * 4), 6.0)
parts = call(
    split_kernel,
    {"whole": like, "rest": like},
    scratch_shapes={"tmp_ref": pltpu.VMEM(x.shape, x.dtype)},
)(x)
np.testing.assert_allclose(parts["rest"], 0.5)
