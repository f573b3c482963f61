import numpy as np
import pykokkos as pk

# --- a conditional expression [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = 1.0 if i > 0 else 2.0  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- a chained comparison [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if 0 < i < 3:  # error: pykokkos-unsupported-syntax
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- tuples [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 1.0
    x, a[i] = a[i], x  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- an f-string [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    printf(f"{i}")  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- a comprehension [not run]
from typing import List

@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    squares: List[int] = [k * k for k in range(3)]  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- in [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if i in [0, 1]:  # error: pykokkos-unsupported-syntax
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- is [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if i is i:  # error: pykokkos-unsupported-syntax
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- None [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = None  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- **= [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] **= 2  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- the matrix product [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = a[i] @ a[i]  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- := [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 0.0
    a[i] = (x := 1.0)  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- assert [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    assert i >= 0  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- with [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    with a:  # error: pykokkos-unsupported-syntax
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- del [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 1.0
    del x  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- global [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    global count  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- try [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    try:  # error: pykokkos-unsupported-syntax
        a[i] = 1.0
    except:
        pass

pk.parallel_for(4, work, a=np.ones(4))

# --- raise [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    raise  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- else on for [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    for k in range(3):  # error: pykokkos-unsupported-syntax
        a[i] += k
    else:
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- else on while [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    while a[i] < 3:  # error: pykokkos-unsupported-syntax
        a[i] += 1.0
    else:
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- for over a view [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    for x in a:  # error: pykokkos-unsupported-syntax
        pass

pk.parallel_for(4, work, a=np.ones(4))

# --- a slice outside a subview [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[0:2] = 1.0  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- a remainder of floats [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = a[i] % 2.0  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- a declaration with no value [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float  # error: pykokkos-unsupported-syntax
    x = 1.0
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4))

# --- two declarations in one block [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 1.0
    x: float = 2.0  # error: pykokkos-unsupported-syntax
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4))

# --- a C++ keyword as a name [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    new: float = 1.0  # error: pykokkos-unsupported-syntax
    a[i] = new

pk.parallel_for(4, work, a=np.ones(4))

# --- a workunit returns a value [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    return a[i]  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, work, a=np.ones(4))

# --- assignment to a scalar parameter [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double], x: float):
    x = 2.0  # error: pykokkos-unsupported-syntax
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4), x=1.0)

# --- assignment to a scalar member [not run]
@pk.functor
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)
        self.scale: float = 2.0

    @pk.workunit
    def work(self, i: int):
        self.scale = 3.0  # error: pykokkos-unsupported-syntax

pk.parallel_for(4, Job().work)

# --- a workunit below the top level [not run]
def main():
    @pk.workunit
    def work(i: int, a: pk.View1D[pk.double]):  # error: pykokkos-unsupported-syntax
        a[i] = 1.0

    pk.parallel_for(4, work, a=np.ones(4))

main()

# --- a functor below the top level [not run]
def main():
    @pk.functor  # error: pykokkos-unsupported-syntax
    class Job:
        def __init__(self):
            self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

        @pk.workunit
        def work(self, i: int):
            self.a[i] = 1.0

    pk.parallel_for(4, Job().work)

main()

# --- a lambda launched from Python [not run] [no kernel]
pk.parallel_for(4, lambda i: i)  # error: pykokkos-unsupported-syntax

# --- a docstring before __init__ [not run]
@pk.functor
class Job:
    """Fills a view."""  # error: pykokkos-unsupported-syntax

    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.workunit
    def work(self, i: int):
        self.a[i] = 1.0

pk.parallel_for(4, Job().work)

# --- a statement before __init__ [not run]
@pk.functor
class Job:
    label = "job"  # error: pykokkos-unsupported-syntax

    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)

    @pk.workunit
    def work(self, i: int):
        self.a[i] = 1.0

pk.parallel_for(4, Job().work)

# --- control flow with a translation [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    """Counts to three."""
    if i == 0:
        return
    while True:
        a[i] += 1.0
        if a[i] < 3:
            continue
        break
    pass

pk.parallel_for(4, work, a=np.ones(4))

# --- chained assignment and powers [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 0.0
    x = a[i] = a[i] ** 2

pk.parallel_for(4, work, a=np.ones(4))

# --- one name declared in two blocks [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if i > 0:
        x: float = 1.0
        a[i] = x
    else:
        x: float = 2.0
        a[i] = x

pk.parallel_for(4, work, a=np.ones(4))

# --- nonlocal [not run]
@pk.workunit
def work(team: pk.TeamMember, a: pk.View2D[pk.double]):
    row: int = team.league_rank()

    def inner(j: int):
        nonlocal row
        a[row][j] = 1.0

    pk.parallel_for(pk.TeamThreadRange(team, 4), inner)

pk.parallel_for(pk.TeamPolicy(4, pk.AUTO), work, a=np.ones((4, 4)))

# --- a lambda launched in pk.main [not run]
@pk.workload
class Job:
    def __init__(self):
        self.a: pk.View1D[pk.double] = pk.View([4], pk.double)
        self.total: float = 0.0

    @pk.main
    def run(self):
        self.total = pk.parallel_reduce(4, lambda i, acc: acc + self.a[i])

pk.execute(pk.ExecutionSpace.Default, Job())
