import pykokkos as pk

@pk.workunit
def shift(i: int, a: pk.View2D[float], b: pk.View3D[float]):
    a[i, 0] = b[i,abs(i - 2), 1]
