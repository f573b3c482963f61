import numpy as np
import pykokkos as pk

# --- another rank [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1

pk.parallel_for(4, work, a=np.ones((4, 4)))  # error: pykokkos-argument-type

# --- another element type [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1

pk.parallel_for(4, work, a=np.ones(4, dtype=np.float32))  # error: pykokkos-argument-type

# --- the int of NumPy has 64 bits [not run]
@pk.workunit
def work(i: int, a: pk.View1D[int]):
    a[i] = 1

pk.parallel_for(4, work, a=np.zeros(4, dtype=int))  # error: pykokkos-argument-type

# --- pk.View defaults to double [not run]
@pk.workunit
def work(i: int, a: pk.View1D[int]):
    a[i] = 1

pk.parallel_for(4, work, a=pk.View([4]))  # error: pykokkos-argument-type

# --- pk.float has 32 bits [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.float]):
    a[i] = 1

pk.parallel_for(4, work, a=np.ones(4))  # error: pykokkos-argument-type

# --- a scalar for a view [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1

pk.parallel_for(4, work, a=1.0)  # error: pykokkos-argument-type

# --- a list [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1

pk.parallel_for(4, work, a=[1.0, 2.0, 3.0, 4.0])  # error: pykokkos-argument-type

# --- a view for a scalar [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double], x: float):
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4), x=np.ones(4))  # error: pykokkos-argument-type

# --- a float for an int [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double], x: int):
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4), x=2.5)  # error: pykokkos-argument-type

# --- a member of another element type [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.int32)  # error: pykokkos-argument-type

    @pk.workunit
    def work(self, i: int):
        self.a[i] = 1.0

pk.parallel_for(4, Job().work)

# --- a member of another rank [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4, 4], pk.double)  # error: pykokkos-argument-type

    @pk.workunit
    def work(self, i: int):
        self.a[i] = 1.0

pk.parallel_for(4, Job().work)

# --- unannotated parameters [not run]
@pk.workunit
def work(i, a):
    a[i] = 1

pk.parallel_for(4, work, a=np.ones(4))
pk.parallel_for(4, work, a=np.zeros(4, dtype=int))

# --- an int for a float [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double], x: float):
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4), x=2)

# --- a NumPy array that fits [not run]
@pk.workunit
def work(i: int, a: pk.View1D[int]):
    a[i] = 1

pk.parallel_for(4, work, a=np.zeros(4, dtype=np.int32))

# --- CuPy and torch arrays [not run]
import cupy
import torch

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(4, work, a=cupy.ones(4))
pk.parallel_for(4, work, a=torch.ones(4, dtype=torch.float64))
