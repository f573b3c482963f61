import numpy as np
import pykokkos as pk

# --- too many subscripts [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i][0] = 1.0  # error: pykokkos-index-rank

pk.parallel_for(4, work, a=np.ones(4))

# --- too few subscripts [not run]
@pk.workunit
def work(i: int, a: pk.View2D[pk.double]):
    a[i] = 1.0  # error: pykokkos-index-rank

pk.parallel_for(4, work, a=np.ones((4, 4)))

# --- a rank inferred from the launch [not run]
@pk.workunit
def work(i, a):
    a[i] = 1.0  # error: pykokkos-index-rank

pk.parallel_for(4, work, a=np.ones((4, 4)))

# --- a comma between the indices [not run]
@pk.workunit
def work(i: int, a: pk.View2D[pk.double]):
    a[i, 0] = 1.0  # error: pykokkos-index-rank

pk.parallel_for(4, work, a=np.ones((4, 4)))

# --- a member [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.workunit
    def work(self, i: int):
        self.a[i][0] = 1.0  # error: pykokkos-index-rank

pk.parallel_for(4, Job().work)

# --- subviews [not run]
@pk.workunit
def work(i: int, a: pk.View2D[pk.double]):
    row = a[i, :]
    part = a[i, 1:3]
    row[0] = part[0]

pk.parallel_for(4, work, a=np.ones((4, 4)))

# --- a List local [not run]
from typing import List

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    pair: List[float] = [1.0, 2.0]
    a[i] = pair[1]

pk.parallel_for(4, work, a=np.ones(4))

# --- either style in host code [not run]
@pk.workunit
def work(i: int, a: pk.View2D[pk.double]):
    a[i][0] = 1.0

a = pk.View([4, 4], pk.double)
a[0, 0] = 1.0
a[1][1] = a[0, 0]
pk.parallel_for(4, work, a=a)
