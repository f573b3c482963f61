import numpy as np
import pykokkos as pk


@pk.workunit
def rows(i: int, j: int, a: pk.View2D[pk.double], sums: pk.View1D[pk.double]):
    sums[i] += a[i][j]  # error: pykokkos-race


@pk.workunit
def once(i: int, total: pk.View1D[pk.double]):
    total[0] += 1


@pk.workunit
def compact(i: int, slot: pk.Acc[pk.int32], last: bool, out: pk.View1D[pk.int32]):
    if last:
        out[slot] = i
    slot += 1


@pk.workunit
def before(i: int, a: pk.View1D[pk.double], b: pk.View1D[pk.double]):
    b[i] = a[i - 1]  # error: pykokkos-out-of-bounds: `a[-1]`


@pk.workunit
def in_team(team: pk.TeamMember, a: pk.View2D[pk.double], sums: pk.View1D[pk.double]):
    row: int = team.league_rank()

    def add(j: int):
        sums[row] += a[row][j]  # error: pykokkos-race

    pk.parallel_for(pk.TeamThreadRange(team, 8), add)


def main(n):
    a = np.zeros((n, 8))
    sums = np.zeros(n)
    pk.parallel_for(pk.MDRangePolicy([0, 0], [n, 8]), rows, a=a, sums=sums)  # error: pykokkos-policy-mismatch
    pk.parallel_for(1, once, total=sums)
    pk.parallel_scan(n, compact, out=np.zeros(n, np.int32))
    pk.parallel_for(n, before, a=sums, b=np.zeros(n))
    pk.parallel_for(pk.TeamPolicy(n, pk.AUTO), in_team, a=a, sums=sums)


@pk.workunit
def fill(i: int, v: pk.View1D[float]):
    v[i] = 1.0  # assumed: chosen-extent-fits


def grown():
    v = pk.View([4])
    v.resize(0, 16)
    pk.parallel_for(16, fill, v=v)


def by_the_larger(rows: int, columns: int):
    pk.parallel_for(rows * columns, fill, v=pk.View([max(rows, columns)]))


def counting_down():
    v = pk.View([4])
    for n in range(4, 0, -1):
        pk.parallel_for(pk.RangePolicy(n - 1, n), fill, v=v)
