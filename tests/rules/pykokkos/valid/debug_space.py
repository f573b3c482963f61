import pykokkos as pk

pk.set_default_space(pk.Debug)


@pk.workunit
def plain_python(i: int, a: float = 1.0):
    pk.printf("%d\n")


pk.parallel_for(4, plain_python)
