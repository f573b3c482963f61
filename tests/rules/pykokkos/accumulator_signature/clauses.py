import numpy as np
import pykokkos as pk

# --- a reduce without an accumulator [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_reduce(4, work, a=np.ones(4))  # error: pykokkos-accumulator-signature

# --- a scan without the flag [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc += a[i]

pk.parallel_scan(4, work, a=np.ones(4))  # error: pykokkos-accumulator-signature

# --- the accumulator after a data parameter [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double], acc: pk.Acc[pk.double]):
    acc += a[i]

pk.parallel_reduce(4, work, a=np.ones(4))  # error: pykokkos-accumulator-signature

# --- parallel_for with an accumulator [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc += a[i]

pk.parallel_for(4, work, a=np.ones(4))  # error: pykokkos-accumulator-signature

# --- a bool right after the accumulator [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], wanted: bool, a: pk.View1D[pk.double]):
    if wanted:
        acc += a[i]

pk.parallel_reduce(4, work, wanted=True, a=np.ones(4))  # error: pykokkos-accumulator-signature

# --- a leading parameter passed by keyword [not run]
@pk.workunit
def work(i, total, a):
    total += a[i]

pk.parallel_reduce(4, work, total=0.0, a=np.ones(4))  # error: pykokkos-accumulator-signature

# --- an unannotated reduce [not run]
@pk.workunit
def work(i, acc, a):
    acc += a[i]

pk.parallel_reduce(4, work, a=np.ones(4))

# --- an unannotated scan [not run]
@pk.workunit
def work(i, acc, last, a):
    acc += a[i]
    if last:
        a[i] = acc

pk.parallel_scan(4, work, a=np.ones(4))

# --- an annotated scan [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double], last: bool, a: pk.View1D[pk.double]):
    acc += a[i]
    if last:
        a[i] = acc

pk.parallel_scan(4, work, a=np.ones(4))

# --- the accumulator is the last parameter [not run]
@pk.workunit
def work(i: int, acc: pk.Acc[pk.double]):
    acc += 1.0

pk.parallel_reduce(4, work)
