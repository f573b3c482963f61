"""A dense layer whose bias is optional."""

import functools

import jax
from jax.experimental import pallas as pl


def dense_kernel(x_ref, params, o_ref, *, activation):
    y = x_ref[...] @ params["weight"][...]
    if params["bias"] is not None:
        y += params["bias"][...]
    o_ref[...] = activation(y)


@functools.partial(jax.jit, static_argnames="block")
def dense(x, weight, bias=None, block=128):
    m, k = x.shape
    _, n = weight.shape
    specs = {
        "weight": pl.BlockSpec((k, block), lambda i, j: (0, j)),
        "bias": pl.BlockSpec((block,), lambda i, j: (j,)),
    }
    return pl.pallas_call(
        functools.partial(dense_kernel, activation=jax.nn.relu),
        out_shape=jax.ShapeDtypeStruct((m, n), x.dtype),
        grid=(m // block, n // block),
        in_specs=[pl.BlockSpec((block, k), lambda i: (i, 0)), specs],
        out_specs=pl.BlockSpec((block, block), lambda i, j: (i, j)),
    )(x, {"weight": weight, "bias": bias})
