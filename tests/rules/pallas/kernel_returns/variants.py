import functools

import jax
import jax.numpy as jnp
from elsewhere import flag, mystery
from jax.experimental import pallas as pl

x = jnp.ones(8)


def empty_tuple(x_ref, o_ref):
    return ()  # error: pallas-kernel-returns: returns `()`


def under_a_flag(x_ref, o_ref):
    if flag:
        return 0  # error: pallas-kernel-returns
    o_ref[...] = x_ref[...]


def in_when(x_ref, o_ref):
    @pl.when(pl.program_id(0) == 0)
    def _():
        return x_ref[...]  # error: pallas-kernel-returns: the body of `pl.when`


def put(ref, value):
    ref[...] = value


def valid(x_ref, o_ref, *, debug):
    if debug:
        return 1

    @pl.when(x_ref.ndim == 1)
    def _():
        return 2

    jax.lax.fori_loop(0, 4, lambda i, carry: carry + 1, 0)
    return put(o_ref, x_ref[...])


def also_a_helper(x_ref, o_ref):
    y = x_ref[...] * 2
    if flag:
        return y
    o_ref[...] = y


def switched(x_ref, o_ref, *, relu):
    if relu:
        return jnp.maximum(x_ref[...], 0)  # error: pallas-kernel-returns
    o_ref[...] = x_ref[...]


def a_free_parameter_selects_it(y, relu):
    pl.pallas_call(functools.partial(switched, relu=relu), y)(y)


def unknown_result(x_ref, o_ref):
    return mystery(o_ref)


for kernel in (empty_tuple, under_a_flag, in_when, also_a_helper, unknown_result):
    pl.pallas_call(kernel, x, grid=1)(x)
pl.pallas_call(functools.partial(valid, debug=False), x)(x)
pl.pallas_call(lambda x_ref, o_ref: jnp.exp(x_ref[...]), x)(x)  # error: pallas-kernel-returns: returns an array
