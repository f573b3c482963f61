from functools import partial

import jax.numpy as jnp
from elsewhere import decorator, options, shapes
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones(8)
scratch = pltpu.VMEM((8,), jnp.float32)


def two(x_ref, o_ref):
    pass


def scaled(x_ref, o_ref, *, scale):
    pass


@decorator
def wrapped(x_ref):
    pass


class Model:
    def kernel(self, x_ref, o_ref):
        o_ref[...] = x_ref[...]

    def apply(self, y):
        pl.pallas_call(self.kernel, x)(y)
        pl.pallas_call(self.kernel, x)(y, y)  # error: pallas-kernel-arity: takes 2 refs, but gets 3


def faults():
    pl.pallas_call(two, x)()  # error: pallas-kernel-arity: leaves nothing for `o_ref`
    pl.pallas_call(two, [x, x])(x)  # error: pallas-kernel-arity
    pl.pallas_call(two, x, scratch_shapes=[scratch])(x)  # error: pallas-kernel-arity
    pl.pallas_call(scaled, x)(x)  # error: pallas-kernel-arity: needs `scale`
    pl.pallas_call(partial(scaled, scale=1, shift=2), x)(x)  # error: pallas-kernel-arity: no parameter `shift`
    pl.pallas_call(partial(two, x_ref=1), x)(x)  # error: pallas-kernel-arity: gets `x_ref` twice


def never_called_here():
    return pl.pallas_call(two, x, in_specs=[pl.BlockSpec(), pl.BlockSpec()])  # error: pallas-kernel-arity


def valid(rest):
    pl.pallas_call(partial(two, 1), x)()
    pl.pallas_call(two, {"a": x, "b": x})((x, x))
    pl.pallas_call(scaled, x, scratch_shapes={"scale": scratch})(x)
    pl.pallas_call(partial(scaled, **options), x)(x)
    pl.pallas_call(two, x, **options)()
    pl.pallas_call(two, shapes)()
    pl.pallas_call(two, x)(*rest)
    pl.pallas_call(wrapped, x)(x)
