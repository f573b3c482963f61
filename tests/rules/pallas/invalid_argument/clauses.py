import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones((8, 128))

def kernel(*refs):
    refs[-1][...] = jnp.zeros(refs[-1].shape, refs[-1].dtype)

# --- grid is None
pl.pallas_call(kernel, x, grid=None, interpret=True)(x)  # error: pallas-invalid-argument

# --- a float in the grid
pl.pallas_call(kernel, x, grid=(x.shape[0] / 4,), interpret=True)(x)  # error: pallas-invalid-argument

# --- a bare int as the block shape
pl.pallas_call(kernel, x, grid=(1,), in_specs=[pl.BlockSpec((128), lambda i: (i,))], interpret=True)(x[0])  # error: pallas-invalid-argument

# --- grid_spec with grid
pl.pallas_call(kernel, x, grid_spec=pl.GridSpec(grid=(2,)), grid=(2,), interpret=True)(x)  # error: pallas-invalid-argument

# --- grid_spec with in_specs
pl.pallas_call(kernel, x, grid_spec=pl.GridSpec(grid=(2,)), in_specs=[pl.BlockSpec()], interpret=True)(x)  # error: pallas-invalid-argument

# --- grid_spec with out_specs
pl.pallas_call(kernel, x, grid_spec=pl.GridSpec(grid=(2,)), out_specs=pl.BlockSpec(), interpret=True)(x)  # error: pallas-invalid-argument

# --- grid_spec with scratch_shapes
def with_scratch(x_ref, o_ref, scratch_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(with_scratch, x, grid_spec=pl.GridSpec(grid=(2,)), scratch_shapes=[pltpu.VMEM((8, 128), jnp.float32)], interpret=True)(x)  # error: pallas-invalid-argument

# --- a shape as out_shape
pl.pallas_call(kernel, x.shape, interpret=True)(x)  # error: pallas-invalid-argument

# --- a ShapeDtypeStruct as scratch
def with_scratch(x_ref, o_ref, scratch_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(with_scratch, x, scratch_shapes=[jax.ShapeDtypeStruct((8, 128), jnp.float32)], interpret=True)(x)  # error: pallas-invalid-argument

# --- an operand by keyword
pl.pallas_call(kernel, x, interpret=True)(x=x)  # error: pallas-invalid-argument

# --- an alias of no input
pl.pallas_call(kernel, x, input_output_aliases={1: 0}, interpret=True)(x)  # error: pallas-invalid-argument

# --- an alias of no output
pl.pallas_call(kernel, x, input_output_aliases={0: 1}, interpret=True)(x)  # error: pallas-invalid-argument

# --- an alias of another shape
pl.pallas_call(kernel, jax.ShapeDtypeStruct((4, 128), jnp.float32), input_output_aliases={0: 0}, interpret=True)(x)  # error: pallas-invalid-argument

# --- an alias of another dtype
pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.int32), input_output_aliases={0: 0}, interpret=True)(x)  # error: pallas-invalid-argument

# --- an alias that forgets the prefetch operand
spec = pltpu.PrefetchScalarGridSpec(num_scalar_prefetch=1, grid=(1,))
pl.pallas_call(kernel, x, grid_spec=spec, input_output_aliases={0: 0}, interpret=True)(jnp.arange(2), x)  # error: pallas-invalid-argument

# --- an alias that counts the prefetch operand
spec = pltpu.PrefetchScalarGridSpec(num_scalar_prefetch=1, grid=(1,))
pl.pallas_call(kernel, x, grid_spec=spec, input_output_aliases={1: 0}, interpret=True)(jnp.arange(2), x)

# --- aliases count leaves and skip None
pl.pallas_call(kernel, x, input_output_aliases={1: 0}, interpret=True)(None, (x[0], x))

# --- int, list and named grids
pl.pallas_call(kernel, x, grid=2, interpret=True)(x)
pl.pallas_call(kernel, x, grid=[2, 2], interpret=True)(x)
pl.pallas_call(kernel, x, grid=(("i", 4),), interpret=True)(x)

# --- a traced grid
@jax.jit
def f(x, n):
    return pl.pallas_call(kernel, x, grid=(n,), interpret=True)(x)

f(x, 2)

# --- jax.typeof as out_shape
pl.pallas_call(kernel, jax.typeof(x), interpret=True)(x)

# --- a Python scalar as an operand
pl.pallas_call(kernel, x, interpret=True)(x, 2.0)

# --- a float block size
pl.pallas_call(kernel, x, grid=(2,), in_specs=[pl.BlockSpec((8 / 2, 128), lambda i: (i, 0))], interpret=True)(x)
