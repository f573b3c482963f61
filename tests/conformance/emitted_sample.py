"""Kernels whose translation `emitted.py` compares with Numba. A parameter's name picks its data."""

import math

import numba
import numpy as np
from numba import njit, prange

EPSILON = np.finfo(np.float32).eps
OFFSETS = (-2, 1, 5)


@njit(parallel=True)
def floor_arithmetic(whole, reals):
    quotients = np.zeros((6, len(whole)), np.int64)
    rests = np.zeros((3, len(whole)))
    for i in prange(len(whole)):
        quotients[0, i] = whole[i] // 3
        quotients[1, i] = whole[i] // -3
        quotients[2, i] = whole[i] % 4
        quotients[3, i] = whole[i] % -4
        quotients[4, i], quotients[5, i] = divmod(-7, abs(whole[i]) + 1)
        rests[0, i] = reals[i] // 0.75
        rests[1, i] = reals[i] % -0.75
        rests[2, i] = whole[i] / 4
    return quotients, rests


@njit(parallel=True)
def negative_subscripts(table):
    rows, columns = table.shape
    out = np.empty((rows, 5))
    for row in prange(rows):
        line = table[np.int64(row) - 1]
        out[row, 0] = line[-1] + table[row, (np.int64(row) - 9) % columns]
        out[row, 1] = line[::-2].sum() + line[-3:99].sum() + line[4:2].sum()
        out[row, 2] = table.T[1, row] + table[:, 2][row] + table[..., -2][row]
        out[row, 3] = line[OFFSETS[row % 3]]
        out[row, -1] = len(line[1:-1:3])
    return out


@njit
def collatz(n, limit=50):
    steps = 0
    while n != 1 and steps < limit:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps, n


@njit(parallel=True)
def control_flow(whole):
    out = np.zeros((len(whole), 3))
    for i in prange(len(whole)):
        steps, last = collatz(abs(whole[i]) + 1, limit=9)
        widened = 1
        for k in range(whole[i], -4, -3):
            if k == 5:
                continue
            if k % 7 == 3:
                break
            widened += k / 2
        out[i, 0] = steps + last
        out[i, 1] = widened
        if -3 < whole[i] <= 4 or not whole[i] % 5:
            out[i, 2] = whole[i] and 7
    return out


@njit(parallel=True)
def reductions(whole, reals, table):
    total, product, least, most = 0, 1.0, np.inf, -100
    columns = np.zeros(table.shape[1])
    for i in prange(len(whole)):
        total += whole[i]
        product *= 1 + reals[i] / 8
        least = min(least, reals[i])
        most = max(most, whole[i])
        columns += table[i]
    return total, product, least, most, columns


@njit(parallel=True)
def functions(reals, singles):
    out = np.empty((len(reals), 12))
    for i in prange(len(reals)):
        x = reals[i]
        out[i, 0], out[i, 1] = math.exp(x), np.tanh(x)
        out[i, 2], out[i, 3] = math.atan2(x, -1.5), np.sqrt(abs(x))
        out[i, 4] = math.floor(x) + math.ceil(x) * 10 + int(x) * 100
        out[i, 5] = round(x * 4) + np.sign(x) / 2
        out[i, 6] = x**3 + abs(x) ** 0.3 + 2**-1.0
        out[i, 7] = singles[i] * singles[i] + EPSILON
        out[i, 8] = np.float32(x) / np.float32(3)
        out[i, 9] = np.hypot(x, 2) + np.radians(x) + math.erf(x)
        out[i, 10] = max(x, 0, singles[i]) + np.minimum(x, 0.5)
        out[i, 11] = np.iinfo(np.int16).min + reals.dtype.type(i) + singles.itemsize
    return out


@njit(parallel=True)
def whole_rows(table, positions):
    out = np.empty((len(table), 12))
    for i in prange(len(table)):
        row = table[i]
        away = row - table[0] * 2
        out[i, 0] = np.sqrt((away**2).sum()) + np.linalg.norm(row) + row @ away
        out[i, 1] = row.mean() + np.std(row) + row.max() - np.min(away)
        out[i, 2] = np.argmax(row) + 10 * row.argmin() + 100 * np.argsort(row, kind="mergesort")[2]
        out[i, 3] = np.sum(row > 0) + np.any(row > 1.5) + 2 * np.all(row > -1.9)
        out[i, 4] = row[row > 0].sum() + table[positions, 1].sum()
        out[i, 5] = np.where(row > 0, row, 0.25).prod() + np.clip(row, -0.5, 1.0).sum()
        out[i, 6] = np.cumsum(row)[3] + row.astype(np.int32).sum()
        ordered = row.copy()
        ordered.sort()
        out[i, 7] = ordered[1] + np.searchsorted(ordered, ordered[4], side="right")
        ordered[ordered < 0] = 9
        ordered[1:] = ordered[:-1].copy()
        out[i, 8] = np.dot(ordered, np.arange(len(row)).astype(np.float64))
        out[i, 9] = row[:6].copy().reshape(2, 3).sum(axis=0)[1]
        kept = [0.5]
        for k, (a, b) in enumerate(zip(row, away)):  # noqa: B905
            if a > b:
                kept.append(k * a)
        out[i, 10] = len(kept) + kept[-1]
        out[i, 11] = np.array((1, 2.5, i)).sum() + np.full(3, 1.5).sum()
    return out


@njit(numba.int32(numba.uint64), locals={"low": numba.uint8})
def mixed(state):
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    low = state
    return (state >> np.uint64(20)) + low


@njit(parallel=True)
def wrapping(whole, small):
    out = np.empty((len(whole), 3), np.int32)
    for i in prange(len(whole)):
        out[i, 0] = mixed(np.uint64(whole[i]))
        out[i, 1] = (whole[i] << 29) ^ ~whole[i]
        out[i, 2] = -whole[i] >> 1
        small[i] += 200
    return out
