# A functor's workunit takes its output view as a parameter, which only a standalone workunit may
# do.
# Ran on pykokkos b42c805.
# With the fault: Error: Incorrect types in workunit definition
# See https://github.com/kokkos/pykokkos/issues/178

import pykokkos as pk


# --- faulty
@pk.functor
class Filler:
    def __init__(self, level: int):
        self.level: pk.int = level

    @pk.workunit
    def fill(self, i: int, out: pk.View1D[pk.int64]):  # error: pykokkos-functor-signature
        out[i] = self.level


def main():
    out = pk.View([4], dtype=pk.int64)
    filler = Filler(75)
    pk.parallel_for(4, filler.fill, out=out)
    assert out[3] == 75
    print(out)


main()


# --- repaired
@pk.functor
class Filler:
    def __init__(self, level: int, out: pk.View1D[pk.int64]):
        self.level: pk.int = level
        self.out: pk.View1D[pk.int64] = out

    @pk.workunit
    def fill(self, i: int):
        self.out[i] = self.level


def main():
    out = pk.View([4], dtype=pk.int64)
    filler = Filler(75, out)
    pk.parallel_for(4, filler.fill)
    assert out[3] == 75
    print(out)


main()
