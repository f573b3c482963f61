import pykokkos as pk

pk.set_default_space(pk.ExecutionSpace.Debug)


@pk.workunit
def count(i: int, total: pk.View1D[int]):  # assumed: file-runs-as-python
    total[0] += 1 if i > 0 else 2


pk.parallel_for(100, count, total=pk.View([1], pk.int32))
