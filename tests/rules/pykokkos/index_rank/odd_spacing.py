import pykokkos as pk


@pk.functor
class Scale:
    def __init__(self):
        self.a: pk.View2D[float] = pk.View([4, 4])

    @pk.workunit
    def run(self, i: int):
        self . a[i] = 0.0  # error: pykokkos-index-rank
        self.a[i][0] = pk . sqrt(2.0)
