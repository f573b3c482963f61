import numpy as np
import pykokkos as pk

# --- a team policy with an int [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a count with a team member [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View1D[pk.double]):
    a[team.league_rank()] = 1.0

pk.parallel_for(4, work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a range with a team member [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View1D[pk.double]):
    a[team.league_rank()] = 1.0

pk.parallel_for(pk.RangePolicy(0, 4), work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a count with an unannotated team [not run]
@pk.workunit
def work(team, a):
    a[team.league_rank()] = 1.0

pk.parallel_for(4, work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a rank that is not the number of indices [not run]
@pk.workload
class Job:
    def __init__(self):
        self.a: pk.View2D[pk.double] = pk.View([4, 4], pk.double)

    @pk.main
    def run(self):
        pk.parallel_for(pk.MDRangePolicy([0, 0, 0], [4, 4, 1]), self.work)  # error: pykokkos-policy-mismatch

    @pk.workunit
    def work(self, i: int, j: int):
        self.a[i][j] = 1.0

pk.execute(pk.ExecutionSpace.Default, Job())

# --- MDRangePolicy outside pk.main [not run]
@pk.workunit
def work(i, j, a):
    a[i][j] = 1.0

pk.parallel_for(pk.MDRangePolicy([0, 0], [4, 4]), work, a=np.ones((4, 4)))  # error: pykokkos-policy-mismatch

# --- a float count [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(8 / 2, work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a NumPy integer as a bound [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(pk.RangePolicy(0, np.int64(4)), work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a float as a bound [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(pk.RangePolicy(0, 4.0), work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- an int64 index [not run]
@pk.workunit
def work(i: pk.int64, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))  # error: pykokkos-policy-mismatch

# --- a NumPy integer as a count [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0

pk.parallel_for(np.int64(4), work, a=np.ones(4))

# --- a team policy with a team member [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View1D[pk.double]):
    a[team.league_rank()] = 1.0

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones(4))

# --- a team policy with an unannotated team [not run]
@pk.workunit
def work(team, a):
    a[team.league_rank()] = 1.0

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones(4))

# --- MDRangePolicy in pk.main [not run]
@pk.workload
class Job:
    def __init__(self):
        self.a: pk.View2D[pk.double] = pk.View([4, 4], pk.double)

    @pk.main
    def run(self):
        pk.parallel_for(pk.MDRangePolicy([0, 0], [4, 4]), self.work)

    @pk.workunit
    def work(self, i: int, j: int):
        self.a[i][j] = 1.0

pk.execute(pk.ExecutionSpace.Default, Job())

# --- an int64 index in a reduce [not run]
@pk.workunit
def work(i: pk.int64, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):
    acc += a[i]

pk.parallel_reduce(4, work, a=np.ones(4))
