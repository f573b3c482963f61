from typing import NamedTuple

import jax
import jax.numpy as jnp
import pytest
from elsewhere import choose, make_specs
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones(8)
spec = pl.BlockSpec((8,), lambda: (0,))


class Pair(NamedTuple):
    a: jax.Array
    b: jax.Array


def kernel(*refs):
    pass


def call(out_shape=x, **options):
    return pl.pallas_call(kernel, out_shape, **options)  # error: pallas-invalid-argument: `out_shape`


def faults():
    call(in_specs=[spec])(x, x)  # error: pallas-pytree-mismatch: has 1 entry, but the call passes 2
    call(in_specs=pl.BlockSpec())(x)  # error: pallas-pytree-mismatch: must be a list or a tuple
    call(in_specs=[[spec, spec]])((x, x))  # error: pallas-pytree-mismatch: a list of 2, but the operand is a tuple of 2
    call(in_specs=[(spec, spec)])(Pair(x, x))  # error: pallas-pytree-mismatch: `Pair`
    call(in_specs=[{"w": {"b": spec}}])({"w": {"c": x}})  # error: pallas-pytree-mismatch: at `args[0]['w']`
    call(in_specs=[pl.BlockSpec()])((x, x))  # error: pallas-pytree-mismatch: one `BlockSpec`
    call(in_specs=[None])(x)  # error: pallas-pytree-mismatch: the spec is `None`
    call([x, x], out_specs=[spec])()  # error: pallas-pytree-mismatch: `out_shape` has 2 outputs


def prefetched(ids, table):
    grid_spec = pltpu.PrefetchScalarGridSpec(2, in_specs=[pl.BlockSpec()] * 2)  # error: pallas-pytree-mismatch: after the scalar-prefetch
    pl.pallas_call(kernel, x, grid_spec=grid_spec)(ids, ids, table)


def a_free_parameter_selects_it(y, bias=None):
    specs = [spec]  # error: pallas-pytree-mismatch
    operands = [y] if bias is None else [y, bias]
    pl.pallas_call(kernel, x, in_specs=specs)(*operands)


def the_default_selects_it(y, bias=None):
    pl.pallas_call(kernel, x, in_specs=[spec, spec])(y, bias)  # error: pallas-pytree-mismatch: the operand is `None`


def valid():
    call(in_specs=(spec, None, pl.no_block_spec))(x, None, x)
    call(in_specs=[{"b": spec, "a": spec}])({"a": x, "b": x})
    call((x, x), out_specs=[spec, spec], in_specs=pl.no_block_spec)(x)
    call(x.shape, out_specs=spec)(x)
    call(in_specs=make_specs())(x)
    call(in_specs=[spec, *make_specs()])(x, x)
    call(in_specs=jax.tree.map(lambda _: spec, [x, (x, None)]))(x, (x, None))
    with pytest.raises(ValueError):
        call(in_specs=[spec])(x, x)


def flags_may_be_tied(y, bias, has_bias):
    specs = [spec, spec] if has_bias else [spec]
    operands = [y] if bias is None else [y, bias]
    pl.pallas_call(kernel, x, in_specs=specs)(*operands)


def tied_across_two_launches(y):
    specs = [spec, spec] if choose() else [spec]
    if choose():
        pl.pallas_call(kernel, x, in_specs=specs)(y, y)
    else:
        pl.pallas_call(kernel, x, in_specs=specs)(y)


def size_of(value):
    return 0 if value is None else 1


def tolerating_none_does_not_invite_it(y):
    size_of(y)
    print([operand for operand in (x, y) if operand is not None])
    pl.pallas_call(kernel, x, in_specs=[spec])(y)


def built_in_a_loop(parts):
    specs = []
    for _ in parts:
        specs.append(spec)
    pl.pallas_call(kernel, x, in_specs=specs)(x, x)


def a_list_is_copied(y):
    specs = [spec]
    first = pl.pallas_call(kernel, x, in_specs=specs)
    specs.append(spec)
    first(y)


@jax.jit
def extend(items):
    items.append(x)


def jit_copies_its_arguments():
    operands = [x]
    extend(operands)
    pl.pallas_call(kernel, x, in_specs=[spec])(*operands)


def a_field_is_assigned(y):
    grid_spec = pl.GridSpec(in_specs=[spec])
    grid_spec.in_specs = (spec, spec)
    pl.pallas_call(kernel, x, grid_spec=grid_spec)(y, y)


def provoked(y):
    pl.pallas_call(kernel, x, in_specs=[])(y)


def test_provoked():
    with pytest.raises(ValueError):
        provoked(x)
