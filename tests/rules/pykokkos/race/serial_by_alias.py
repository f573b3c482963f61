import pykokkos as pk
from pykokkos import Serial as in_order

pk.set_default_space(in_order)


@pk.workunit
def count(i: int, total: pk.View1D[int]):  # assumed: file-runs-serially
    total[0] += 1


pk.parallel_for(100, count, total=pk.View([1], pk.int32))
