import math

import numpy as np
import pykokkos as pk

# --- a variable of the module [not run]
SCALE = 2.0

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = SCALE  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a variable of the module in pk.main [not run]
@pk.workload
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.main
    def run(self):
        pk.parallel_for(COUNT, self.work)  # error: pykokkos-undefined-name

    @pk.workunit
    def work(self, i: int):
        self.a[i] = 1.0

COUNT = 4
pk.execute(pk.ExecutionSpace.Default, Job())

# --- a plain function [not run]
def twice(x):
    return 2 * x

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = twice(a[i])  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a plain function with full annotations [not run]
def twice(x: float) -> float:
    return 2 * x

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = twice(a[i])  # warning: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a plain method [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    def twice(self, x):
        return 2 * x

    @pk.workunit
    def work(self, i: int):
        self.a[i] = self.twice(1.0)  # error: pykokkos-undefined-name

pk.parallel_for(4, Job().work)

# --- min [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = min(a[i], 1.0)  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- max [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = max(a[i], 1.0)  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- len [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = len(a)  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a NumPy function [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = np.sum(a)  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a host function of PyKokkos [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = pk.sign(a[i])  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- the shape of a view [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = a.shape[0]  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- the size of a view [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = a.size  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- pk.pi [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = pk.pi  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- print [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    print(i)  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a bare pi [not run]
from math import pi

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = pi  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a local after its block [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if i > 0:
        x: float = 1.0
    else:
        x: float = 2.0
    a[i] = x  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- a loop variable after its loop [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    for k in range(3):
        a[i] += 1.0
    a[i] += k  # error: pykokkos-undefined-name

pk.parallel_for(4, work, a=np.ones(4))

# --- built-in names with a translation [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    for k in range(a.extent(0)):
        a[i] += abs(k) + int(a[i]) + float(k)
    printf("%d\n", i)

pk.parallel_for(4, work, a=np.ones(4))

# --- constants of math [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = math.pi + math.e + math.tau + math.inf + math.nan

pk.parallel_for(4, work, a=np.ones(4))

# --- mathematical functions, bare or qualified [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = sqrt(a[i]) + math.exp(a[i]) + np.sin(a[i]) + pk.log(a[i]) + fmax(a[i], 1.0) + round(a[i])

pk.parallel_for(4, work, a=np.ones(4))

# --- atomics [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    pk.atomic_fetch_add(a, [0], 1.0)

pk.parallel_for(4, work, a=np.ones(4))

# --- a function of the same file [not run]
@pk.function
def twice(x: float) -> float:
    return 2 * x

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = twice(a[i])

pk.parallel_for(4, work, a=np.ones(4))

# --- a function of the same class [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.function
    def twice(self, x: float) -> float:
        return 2 * x

    @pk.workunit
    def work(self, i: int):
        self.a[i] = self.twice(1.0)

pk.parallel_for(4, Job().work)

# --- a classtype [not run]
@pk.classtype
class Point:
    def __init__(self, x: float):
        self.x: float = x

    def twice(self) -> float:
        return 2 * self.x

@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.workunit
    def work(self, i: int):
        point: Point = Point(1.0)
        self.a[i] = point.twice()

pk.parallel_for(4, Job().work)

# --- nested launches and what they capture [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View2D[pk.double]):
    row: int = team.league_rank()

    def inner(j: int):
        a[row][j] = 1.0

    pk.parallel_for(pk.TeamThreadRange(team, 4), inner)

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones((4, 4)))

# --- pk.single [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View2D[pk.double]):
    row: int = team.league_rank()

    def once():
        a[row][0] = 1.0

    team.team_barrier()
    pk.single(pk.PerTeam(team), once)

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones((4, 4)))

# --- pk.Debug runs plain Python [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = max(a[i], 2.0)

pk.set_default_space(pk.Debug)
pk.parallel_for(4, work, a=np.ones(4))
