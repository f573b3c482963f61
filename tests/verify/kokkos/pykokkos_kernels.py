from math import sqrt

import numpy as np
import pykokkos as pk


@pk.workunit
def halve(i: int, fine: pk.View1D[pk.double], coarse: pk.View1D[pk.double]):  # verify: failed: they race
    coarse[int(sqrt(i))] += fine[i]  # <- fault


@pk.workunit
def stride(i: int, a: pk.View1D[pk.double], b: pk.View1D[pk.double]):  # verify: failed: index 64 of `a`
    block: int = 1
    while block <= i:
        block *= 2
    b[i] = a[block]  # <- fault


@pk.workunit
def count(i: int, labels: pk.View1D[pk.int32], counts: pk.View1D[pk.int32]):  # verify: passed
    pk.atomic_add(counts, [labels[i]], 1)


@pk.workunit
def horner(i: int, acc: pk.Acc[pk.double], a: pk.View1D[pk.double]):  # verify: failed: backwards
    acc += a[i] - 0.5 * acc


@pk.workunit
def row_sums(team: pk.TeamMember, m: pk.View2D[pk.double], b: pk.View1D[pk.double]):  # verify: passed
    row: int = team.league_rank()

    def add(j: int, part: pk.Acc[pk.double]):
        part += m[row][j]

    b[row] = pk.parallel_reduce(pk.TeamThreadRange(team, 3), add)


def main(labels):
    a = np.ones(64)
    b = np.ones(64)
    pk.parallel_for(64, halve, fine=a, coarse=b)
    pk.parallel_for(64, stride, a=a, b=b)
    pk.parallel_for(len(labels), count, labels=labels, counts=np.zeros(4, np.int32))
    pk.parallel_reduce(64, horner, a=a)
    pk.parallel_for(pk.TeamPolicy(64, pk.AUTO), row_sums, m=np.ones((64, 3)), b=b)
