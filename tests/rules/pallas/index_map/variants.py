from functools import partial

import jax.numpy as jnp
from elsewhere import consume, some_grid
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones((8, 8))


def kernel(*refs):
    pass


def launch(block, index_map, grid=(2, 2)):
    pl.pallas_call(kernel, x, grid=grid, in_specs=[pl.BlockSpec(block, index_map)])(x)


def shifted(offset, i, j):
    return offset - i, j


def faults():
    launch((4, 4), lambda i: (i, 0))  # error: pallas-index-map: takes 1 argument, but gets 2 grid indices
    launch((4, 4), lambda i, j, k: (i, j))  # error: pallas-index-map
    launch((4, 4), lambda i, j, *, k: (i, j))  # error: pallas-index-map: needs `k`
    launch((None, 4), lambda i, j: (j,))  # error: pallas-index-map: returns 1 index, but the block shape has 2
    launch(None, lambda i, j: 0)  # error: pallas-index-map: the array has 2 dimensions
    launch((4, 4), lambda i, j: (i / 2, j))  # error: pallas-index-map: a float
    launch((4, 4), lambda i, j: (None, j))  # error: pallas-index-map: `None`
    launch((4, 4), lambda i, j: (i,), some_grid)  # error: pallas-index-map


def one_of_two_maps(y, transpose):
    if transpose:
        index_map = lambda i: (0, i)  # error: pallas-index-map
    else:
        index_map = lambda i, j: (i, j)
    pl.pallas_call(kernel, y, grid=(2, 2), in_specs=[pl.BlockSpec((4, 4), index_map)])(y)


def in_a_pipeline(x_ref):
    spec = pl.BlockSpec((4, 4), lambda i, j: (i, j))  # error: pallas-index-map
    pltpu.emit_pipeline(kernel, grid=(2,), in_specs=[spec])(x_ref)


def with_buffers_of_its_own(x_ref, buffers):
    spec = pl.BlockSpec((4, 4), lambda i: (i,))
    pltpu.emit_pipeline(kernel, grid=(2,), in_specs=[spec])(x_ref, allocations=buffers)


def valid():
    launch((4, 4), lambda *ids: ids)
    launch((4, 4), lambda i, j, k=0: [i, j // 2])
    launch((4, 4), partial(shifted, 1))
    launch((4, 4), lambda i, j: (i, j), grid=(("rows", 2), ("columns", 2)))
    launch((4, 4), lambda i: (i, 0), some_grid)
    launch((pl.BoundedSlice(4), 4), lambda i, j: (pl.ds(i, 2), j))
    launch((4, 4), None)
    # Whoever takes this spec may have conventions of their own.
    consume(pl.BlockSpec((4, 4), lambda i: (i,)))
