# Outputs aliased to inputs start with the inputs' contents, so they may be accumulated into,
# written in part or left alone.
# Ran on jax 0.10.2.
# See https://github.com/jax-ml/jax/issues/24023

# --- valid
import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas as pl


def update_kernel(delta_ref, total_in, log_in, frozen_in, total_ref, log_ref, frozen_ref):
    del total_in, log_in, frozen_in, frozen_ref
    total_ref[...] += delta_ref[...]
    log_ref[0, :] = delta_ref[...]


@jax.jit
def update(delta, total, log, frozen):
    state = (total, log, frozen)
    return pl.pallas_call(
        update_kernel,
        out_shape=[jax.ShapeDtypeStruct(a.shape, a.dtype) for a in state],
        input_output_aliases={i + 1: i for i in range(len(state))},
        interpret=True,
    )(delta, *state)


if __name__ == "__main__":
    total, log, frozen = update(jnp.ones(8), jnp.ones(8), jnp.zeros((4, 8)), jnp.full(3, 5.0))
    np.testing.assert_allclose(total, 2.0)
    np.testing.assert_allclose(log.sum(axis=1), [8, 0, 0, 0])
    np.testing.assert_allclose(frozen, 5.0)
