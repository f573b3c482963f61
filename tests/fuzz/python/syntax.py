# coding: utf-8
import dataclasses, enum, functools, itertools, math
import jax, jax.numpy as jnp, numba, numpy as np, pykokkos as pk
from jax.experimental import pallas as pl

type Pair[T] = tuple[T, T]

class Mode(enum.Enum):
    FAST = 1

@dataclasses.dataclass(frozen=True)
class Blocks:
    rows: int = 8
    columns: int = 0x80

    @property
    def shape(self, /, *rest, **more):
        return (self.rows, *[size for size in (self.columns,) if size > 0])

def launch(x, mode=Mode.FAST, *, blocks=Blocks()):
    match mode, x.shape:
        case Mode.FAST, (rows, *_) if (steps := -(-rows // blocks.rows)):
            name = f"{rows!r:>{steps}}" r"\d" "\N{BULLET}"
        case _:
            raise ValueError(b"\x00" * 2)
    try:
        spec = pl.BlockSpec(blocks.shape, lambda i: (i, 0))
    except* TypeError as error:
        del error
    with jax.named_scope(name) as _, open(__file__):
        kernel = functools.partial(lambda a, o, k: o.at[::2].set(a[1:-1, None] @ a.T), k=math.pi)
    sizes = {axis: n for axis, n in zip("ab", itertools.repeat(3))}
    return pl.pallas_call(kernel, jnp.zeros((sizes["a"], 4)), grid=steps, in_specs=[spec])(x)

@pk.workunit
def add(i: int, total: pk.Acc[pk.double], view: pk.View1D[pk.double]):
    total += view[i] ** 2 % 3 << 1

pk.parallel_reduce(pk.RangePolicy(0, 10), add, view=pk.View([10], pk.double))
launch(np.arange(1024.0).reshape(-1, 128)[..., ::-1])
