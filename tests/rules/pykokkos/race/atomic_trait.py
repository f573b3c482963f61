import pykokkos as pk


@pk.workunit
def count(i: int, total: pk.View1D[int]):  # assumed: file-uses-atomic-views
    total[0] += 1


pk.parallel_for(100, count, total=pk.View([1], pk.int32, trait=pk.Trait.Atomic))
