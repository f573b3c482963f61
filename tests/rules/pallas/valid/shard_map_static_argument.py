# An argument of shard_map whose spec is None stays a Python int, so the kernel may capture it.
# Ran on jax 0.10.2.

# --- valid
import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl
from jax.sharding import PartitionSpec as P


def scale_kernel(x_ref, o_ref, *, factor):
    o_ref[...] = x_ref[...] * factor


def scale(x, factor):
    kernel = functools.partial(scale_kernel, factor=factor)
    return pl.pallas_call(kernel, out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype), interpret=True)(x)


@jax.jit
def scale_by_width(x):
    mesh = jax.sharding.Mesh(np.array(jax.devices()[:1]), ("d",))
    # A spec of None hands the argument through as it is: `factor` stays a Python int.
    mapped = jax.shard_map(scale, mesh=mesh, in_specs=(P(), None), out_specs=P(), check_vma=False)
    return mapped(x, x.shape[1])


if __name__ == "__main__":
    assert (scale_by_width(jnp.ones((8, 128))) == 128).all()
