import pykokkos
from elsewhere import data, policy
from pykokkos import parallel_for, parallel_reduce, parallel_scan, workunit

v = pykokkos.View([4])


@workunit
def axpy(i, a, x):
    x[i] *= a


@workunit
def total(i: int, acc: pykokkos.Acc[float], x: pykokkos.View1D[float]):
    acc += x[i]


@workunit
def prefix(i, acc, last, x):
    acc += x[i]


@workunit
def plane(i: int, j: int, x: pykokkos.View2D[float]):
    x[i][j] = 0


@workunit
def bare_plane(i, j, x):
    x[i][j] = 0


def faults():
    parallel_for(policy, plane)  # error: pykokkos-launch-arguments: does not pass `x`
    parallel_for(4, axpy, x=v)  # error: pykokkos-launch-arguments: does not pass `a`
    parallel_for(4, axpy, a=1, y=v)  # error: pykokkos-launch-arguments: no parameter `y`
    parallel_for(4, axpy, b=1, **data)  # error: pykokkos-launch-arguments: no parameter `b`
    parallel_reduce("sum", 4, total, v)  # error: pykokkos-launch-arguments: by position
    parallel_scan(4, prefix, **{})  # error: pykokkos-launch-arguments: `x`


def valid(label):
    parallel_for(label, 4, axpy, x=v, a=2)
    parallel_for(4, axpy, **data)
    parallel_reduce(4, total, x=v, reducer=data)
    parallel_scan(pykokkos.RangePolicy(0, 4), prefix, x=v)
    parallel_for(policy, plane, x=pykokkos.View([2, 2]))
    parallel_for(policy, bare_plane, x=pykokkos.View([2, 2]))
    parallel_for(4, total, x=v)  # error: pykokkos-accumulator-signature
