# Each team writes its own row once, inside pk.single, and the nested functions take their own
# index and accumulator.
# Ran on pykokkos b42c805.
# Result: the expected result

# --- valid
"""Row norms with one team per row."""
import numpy as np
import pykokkos as pk


@pk.workunit
def row_norms(team, cols, a, norms):
    row: int = team.league_rank()

    def add_square(col: int, partial: pk.Acc[float]):
        partial += a[row][col] * a[row][col]

    total: float = pk.parallel_reduce(pk.TeamThreadRange(team, cols), add_square)

    def store():
        norms[row] = sqrt(total)

    pk.single(pk.PerTeam(team), store)


if __name__ == "__main__":
    a = np.full((6, 4), 1.5)
    norms = np.zeros(6)
    pk.parallel_for(pk.TeamPolicy(6, pk.AUTO), row_norms, cols=4, a=a, norms=norms)
    assert np.allclose(norms, 3.0)
    print(norms)
