import jax
from builtins import isinstance as is_a
from jax.experimental import pallas as pl
from quantization import Wrapped


def tests_first(x_ref, o_ref):
    if is_a (x_ref, Wrapped):
        o_ref[...] = x_ref * 2  # assumed: kernel-tests-argument-kind
    else:
        o_ref[...] = x_ref[...] * 2


def only_mentions(x_ref, o_ref):
    # isinstance(x_ref, Wrapped) is never true here.
    o_ref[...] = x_ref * 2  # error: pallas-ref-as-value


def unpacks(x_ref, o_ref):
    depth, rows, columns = x_ref . shape  # error: pallas-shape-mismatch
    o_ref[...] = x_ref[...]


def run():
    x = jax.numpy.zeros((8, 128))
    pl.pallas_call(tests_first, out_shape=x)(x)
    pl.pallas_call(only_mentions, out_shape=x)(x)
    pl.pallas_call(unpacks, out_shape=x)(x)
