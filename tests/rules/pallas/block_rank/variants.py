import jax
import jax.numpy as jnp
from elsewhere import choose, transform
from jax.experimental import pallas as pl


def kernel(*refs):
    refs[-1][...] = jnp.zeros_like(refs[-1])


def by_unpacking(x):
    m, n = x.shape
    spec = pl.BlockSpec((8,), lambda i: (i, 0))  # error: pallas-block-rank: `args[0]` has 1 dimension, but the array has 2
    pl.pallas_call(kernel, x, grid=m // 8, in_specs=[spec])(x)


def by_a_guard(x):
    if x.ndim != 1:
        raise ValueError
    pl.pallas_call(kernel, x, in_specs=[pl.BlockSpec((None, 8))])(x)  # error: pallas-block-rank


def one_of_two(x, wide):
    out = jax.ShapeDtypeStruct((4, 4), x.dtype)
    if wide:
        spec = pl.BlockSpec((4, 4))
    else:
        spec = pl.BlockSpec((4,))  # error: pallas-block-rank: `outputs`
    pl.pallas_call(kernel, out, out_specs=spec)(x)


def rows(x):
    return pl.pallas_call(kernel, x, in_specs=[pl.BlockSpec((8, 128))])(x)


def planes(x):
    return pl.pallas_call(kernel, x, in_specs=[pl.BlockSpec((8, 128))])(x)  # error: pallas-block-rank: the array has 3


def either(x, flat):
    if flat:
        return rows(x)
    return x


def callers():
    cube = jnp.ones((2, 8, 128))
    planes(cube)
    jax.vmap(rows)(cube)
    jax.vmap(rows, in_axes=choose())(cube)
    rows(transform(cube))
    rows(jnp.ones((3, 5)))
    # The callee's branch may be meant for other callers.
    either(cube, choose())


def a_subscript_gives_no_rank(x):
    pl.pallas_call(kernel, x, in_specs=[pl.BlockSpec((x.shape[0], 8, 8))])(x)


def ragged(parts):
    m, n = parts[0].shape
    pl.pallas_call(kernel, parts[0], in_specs=[pl.BlockSpec((8,))])(parts[1])
