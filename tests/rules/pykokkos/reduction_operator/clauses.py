import numpy as np
import pykokkos as pk

# --- a product [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc *= a[i]  # error: pykokkos-reduction-operator

pk.parallel_reduce(4, work, a=np.ones(4))

# --- fmax [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc = fmax(acc, a[i])  # error: pykokkos-reduction-operator

pk.parallel_reduce(4, work, a=np.ones(4))

# --- a conditional maximum [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    if a[i] > acc:
        acc = a[i]  # error: pykokkos-reduction-operator

pk.parallel_reduce(4, work, a=np.ones(4))

# --- an assignment [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc = a[i]  # error: pykokkos-reduction-operator

pk.parallel_reduce(4, work, a=np.ones(4))

# --- sums and differences [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc += a[i]
    acc -= 1.0
    acc = acc + a[i]

pk.parallel_reduce(4, work, a=np.ones(4))

# --- a conditional sum [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    if a[i] > 0:
        acc += a[i]

pk.parallel_reduce(4, work, a=np.ones(4))

# --- an unannotated accumulator [not run]
@pk.workunit
def work(i, acc, a):
    acc *= a[i]  # error: pykokkos-reduction-operator

pk.parallel_reduce(4, work, a=np.ones(4))

# --- an initial value does not help [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc *= a[i]  # error: pykokkos-reduction-operator

pk.parallel_reduce(4, work, 1.0, a=np.ones(4))

# --- reads in a scan [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], last: bool, a: pk.View1D[pk.double]):
    x: float = a[i]
    if last:
        a[i] = acc
    acc += x

pk.parallel_scan(4, work, a=np.ones(4))

# --- a reducer [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc = fmax(acc, a[i])

pk.parallel_reduce(4, work, reducer=pk.Max, a=np.ones(4))
