import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float


def numpy_semantics(n: int):
    a = np.zeros((n, 3), np.float32)
    reveal_type(a * 2.0)  # revealed: float32[n, 3]
    reveal_type(a + np.arange(3))  # revealed: float64[n, 3]
    reveal_type(a.T @ a)  # revealed: float32[3, 3]
    reveal_type(a[:, None, 1:])  # revealed: float32[n, 1, 2]
    reveal_type(a[np.array([0, 1])])  # revealed: float32[2, 3]
    reveal_type(a.sum(axis=0, keepdims=True))  # revealed: float32[1, 3]
    reveal_type(a.reshape(-1))  # revealed: float32[3 * n]
    reveal_type(np.concatenate([a, a], axis=1))  # revealed: float32[n, 6]
    reveal_type(np.stack([a, a], axis=-1))  # revealed: float32[n, 3, 2]
    reveal_type(np.where(a > 0, a, 0.0).argmax(1))  # revealed: int64[n]
    reveal_type(np.array([[1, 2.0]]))  # revealed: float64[1, 2]
    reveal_type(np.moveaxis(np.ones((2, 3, 4)), 0, -1))  # revealed: float64[3, 4, 2]


def jax_semantics():
    x = jnp.ones((4, 8), jnp.bfloat16)
    reveal_type(x * 2.0 + jnp.arange(8))  # revealed: bfloat16[4, 8]
    reveal_type(jnp.arange(8) / 2)  # revealed: float32[8]
    reveal_type(x.at[0].set(1).astype(jnp.float32).mean())  # revealed: float32
    reveal_type(jax.tree.map(jnp.sum, {"a": (x, None)}))  # revealed: dict {'a': (bfloat16, None)}
    reveal_type(jax.vmap(lambda row: row[:2], in_axes=1)(x))  # revealed: bfloat16[?, 2]


def jax_sorts_keys():
    reveal_type(jax.jit(lambda tree: tuple(tree))({"b": 1, "a": 2}))  # revealed: ('a', 'b')


def unpacking_gives_the_rank(x):
    reveal_type(x.reshape(x.shape))  # revealed: ?[...]
    rows, cols = x.shape
    reveal_type(x.T)  # revealed: ?[cols, rows]


def assertions_relate_extents(x, y):
    m, k = x.shape
    assert y.shape == (k, 4)
    reveal_type(x @ y)  # revealed: ?[m, 4]


def the_rank_holds_on_its_path_only(x):
    if x.ndim == 1:
        reveal_type(x[None])  # revealed: ?[1, x.shape[0]]
    reveal_type(x[None])  # revealed: ?[...]


def a_starred_target_gives_no_rank(x):
    *lead, width = x.shape
    reveal_type(x.reshape(-1, width).ndim)  # revealed: 2
    reveal_type(x.reshape(*lead, width))  # revealed: ?[...]


def annotated(q: Float[Array, "batch d"], k: Float[Array, "d 4"], v: Float[Array, "*lead d"]):
    reveal_type(q @ k)  # revealed: ?[batch, 4]
    reveal_type(v)  # revealed: ?
