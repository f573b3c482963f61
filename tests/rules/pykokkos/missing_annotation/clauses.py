import numpy as np
import pykokkos as pk

# --- a local [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x = 2.0  # error: pykokkos-missing-annotation
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4))

# --- a member with no annotation [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)
        self.scale = 2.0

    @pk.workunit
    def work(self, i: int):
        self.a[i] = self.scale  # error: pykokkos-missing-annotation

pk.parallel_for(4, Job().work)

# --- a member assigned in a branch [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)
        if self.a.size > 0:
            self.scale: float = 2.0

    @pk.workunit
    def work(self, i: int):
        self.a[i] = self.scale  # error: pykokkos-missing-annotation

pk.parallel_for(4, Job().work)

# --- a member assigned outside __init__ [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.workunit
    def work(self, i: int):
        self.a[i] = self.scale  # error: pykokkos-missing-annotation

job = Job()
job.scale = 2.0
pk.parallel_for(4, job.work)

# --- a parameter of a function [not run]
@pk.function
def twice(x) -> float:  # error: pykokkos-missing-annotation
    return 2 * x

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = twice(a[i])

pk.parallel_for(4, work, a=np.ones(4))

# --- the result of a function [not run]
@pk.function
def twice(x: float):  # error: pykokkos-missing-annotation
    return 2 * x

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = twice(a[i])

pk.parallel_for(4, work, a=np.ones(4))

# --- a function with no result needs -> None [not run]
@pk.function
def show(k: int):  # error: pykokkos-missing-annotation
    printf("%d\n", k)

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    show(i)

pk.parallel_for(4, work, a=np.ones(4))

# --- a function that is never called [not run]
@pk.function
def twice(x) -> float:  # error: pykokkos-missing-annotation
    return 2 * x

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- a parameter of a method workunit [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.workunit
    def work(self, i):  # error: pykokkos-missing-annotation
        self.a[i] = 1.0

pk.parallel_for(4, Job().work)

# --- a parameter of a nested def [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View2D[pk.double]):
    row: int = team.league_rank()

    def inner(j):  # error: pykokkos-missing-annotation
        a[row][j] = 1.0

    pk.parallel_for(pk.TeamThreadRange(team, 4), inner)

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones((4, 4)))

# --- parameters of a standalone workunit [not run]
@pk.workunit
def work(i, a):
    a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- reassignment and loop variables [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 0.0
    for k in range(3):
        x = x + k
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4))

# --- a subview [not run]
@pk.workunit
def work(i: int, a: pk.View2D[pk.double]):
    row = a[i, :]
    row[0] = 1.0

pk.parallel_for(4, work, a=np.ones((4, 4)))

# --- a member used only on the host [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)
        self.label = "job"

    @pk.workunit
    def work(self, i: int):
        self.a[i] = 1.0

pk.parallel_for(4, Job().work)

# --- pk.int on a member and a local [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)
        self.n: pk.int = 4

    @pk.workunit
    def work(self, i: int):
        k: pk.int = self.n
        self.a[i] = k

pk.parallel_for(4, Job().work)
