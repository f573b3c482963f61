import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

x = jnp.ones((8, 128))

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

# --- num_warps [jax==0.4.27]
pl.pallas_call(kernel, x, num_warps=4, interpret=True)(x)  # error: pallas-removed-api

# --- num_stages [jax==0.4.27]
pl.pallas_call(kernel, x, num_stages=2, interpret=True)(x)  # error: pallas-removed-api

# --- mosaic_params [jax==0.4.27]
pl.pallas_call(kernel, x, mosaic_params={}, interpret=True)(x)  # error: pallas-removed-api

# --- ops.attention [jax==0.4.29]
from jax.experimental.pallas.ops import attention  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- ops.layer_norm [jax==0.4.29]
from jax.experimental.pallas.ops import layer_norm  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- ops.rms_norm [jax==0.4.29]
from jax.experimental.pallas.ops import rms_norm  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- ops.softmax [jax==0.4.29]
from jax.experimental.pallas.ops import softmax  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- the index map first [jax==0.4.34]
pl.pallas_call(kernel, x, grid=(1,), in_specs=[pl.BlockSpec(lambda i: (0, 0), (8, 128))], interpret=True)(x)  # error: pallas-removed-api

# --- a dict as compiler_params [jax==0.6.1]
call = pl.pallas_call(kernel, x, compiler_params={"mosaic": {}})  # error: pallas-removed-api
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))

# --- indexing_mode [jax==0.6.1]
spec = pl.BlockSpec((8, 128), lambda: (0, 0), indexing_mode=None)  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pallas.gpu [jax==0.6.1]
from jax.experimental.pallas import gpu  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- TritonCompilerParams [jax==0.7.2]
from jax.experimental.pallas import triton as plgpu

pl.pallas_call(kernel, x, compiler_params=plgpu.TritonCompilerParams(), interpret=True)(x)  # error: pallas-removed-api

# --- backend [jax==0.9.1]
pl.pallas_call(kernel, x, backend="triton", interpret=True)(x)  # error: pallas-removed-api

# --- pltpu.CostEstimate [jax==0.4.36]
used = pltpu.CostEstimate  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.run_scoped [jax==0.4.36]
used = pltpu.run_scoped  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.Unblocked [jax==0.6.1]
used = pl.Unblocked  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.TPUCompilerParams [jax==0.7.2]
used = pltpu.TPUCompilerParams  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.TPUMemorySpace [jax==0.7.2]
used = pltpu.TPUMemorySpace  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.load [jax==0.9.0]
used = pl.load  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.store [jax==0.9.0]
used = pl.store  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.swap [jax==0.9.0]
used = pl.swap  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.atomic_add [jax==0.9.0]
used = pl.atomic_add  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.atomic_cas [jax==0.9.0]
used = pl.atomic_cas  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.max_contiguous [jax==0.9.0]
used = pl.max_contiguous  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.ANY [jax==0.10.0]
used = pltpu.ANY  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.delay [jax==0.10.0]
used = pltpu.delay  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.repeat [jax==0.10.2]
used = pltpu.repeat  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.KernelType [jax==0.10.2]
used = pltpu.KernelType  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.semaphore [jax==0.11.0]
used = pltpu.semaphore  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.semaphore_read [jax==0.11.0]
used = pltpu.semaphore_read  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.semaphore_signal [jax==0.11.0]
used = pltpu.semaphore_signal  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.semaphore_wait [jax==0.11.0]
used = pltpu.semaphore_wait  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.DeviceIdType [jax==0.11.0]
used = pltpu.DeviceIdType  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.dot [jax==0.11.2]
used = pl.dot  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pl.debug_checks_enabled [jax==0.11.2]
used = pl.debug_checks_enabled  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.HOST [jax==0.11.2]
used = pltpu.HOST  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pltpu.create_tensorcore_mesh [jax==0.12.1]
used = pltpu.create_tensorcore_mesh  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- pallas.triton [jax==0.12.2]
from jax.experimental.pallas import triton as plgpu  # error: pallas-removed-api
pl.pallas_call(kernel, x, interpret=True)(x)

# --- a call in a kernel, on a later release [jax==0.10.2]
def old(x_ref, o_ref):
    o_ref[...] = pl.load(x_ref, (slice(None), slice(None)))  # error: pallas-removed-api

pl.pallas_call(old, x, interpret=True)(x)

# --- an earlier release [jax==0.8.3]
def old(x_ref, o_ref):
    o_ref[...] = pl.load(x_ref, (slice(None), slice(None)))

pl.pallas_call(old, x, interpret=True)(x)

# --- no version is known
def old(x_ref, o_ref):
    o_ref[...] = pl.load(x_ref, (slice(None), slice(None)))  # note: pallas-removed-api

pl.pallas_call(old, x, interpret=True)(x)

# --- one note for each name
first = pltpu.ANY  # note: pallas-removed-api
second = pltpu.ANY
pl.pallas_call(kernel, x, interpret=True)(x)

# --- still there [jax==0.10.2]
used = pl.dot, pl.debug_checks_enabled, pltpu.HOST, pltpu.semaphore_wait, pltpu.create_tensorcore_mesh
pl.pallas_call(kernel, x, interpret=True)(x)

# --- gone after 0.10.2, and no version is known [not run]
used = pl.dot, pltpu.semaphore_wait
pl.pallas_call(kernel, x, interpret=True)(x)

# --- guarded by hasattr [jax==0.10.2]
space = pltpu.ANY if hasattr(pltpu, "ANY") else pl.ANY
pl.pallas_call(kernel, x, interpret=True)(x)

# --- guarded by getattr [jax==0.10.2]
space = getattr(pl, "ANY", None) or pltpu.ANY
pl.pallas_call(kernel, x, interpret=True)(x)

# --- guarded by try [jax==0.10.2]
try:
    space = pltpu.ANY
except AttributeError:
    space = pl.ANY
pl.pallas_call(kernel, x, interpret=True)(x)

# --- guarded by a version test [jax==0.10.2]
if jax.__version_info__ < (0, 10, 0):
    space = pltpu.ANY
else:
    space = pl.ANY
pl.pallas_call(kernel, x, interpret=True)(x)
