import jax
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu
import jax.experimental.pallas.tpu as same_module

if jax.__version_info__ < (0, 7):
    Params = pltpu.TPUCompilerParams  # assumed: condition-selects-jax-version

# A name that the file puts back is there under any alias.
same_module.TPUMemorySpace = pltpu.MemorySpace
Space = pltpu.TPUMemorySpace

if jax.device_count() > 1:  # Any version will do.
    load = pl.load  # note: pallas-removed-api


def copy(x_ref, o_ref):
    o_ref[...] = x_ref[...]


def run(x):
    return pl.pallas_call(copy, out_shape=x)(x)
