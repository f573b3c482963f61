# A standalone workunit may take a view after its index and receive it by keyword.
# Ran on pykokkos b42c805.
# Result: the expected result
# See https://github.com/kokkos/pykokkos/issues/178

# --- valid
import pykokkos as pk


@pk.workunit
def fill(i: int, out: pk.View1D[pk.int64]):
    out[i] = 75


def main():
    out = pk.View([4], dtype=pk.int64)
    pk.parallel_for(4, fill, out=out)
    assert out[3] == 75
    print(out)


main()
