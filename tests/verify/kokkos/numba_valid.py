import numpy as np
from numba import config, get_num_threads, get_thread_id, njit, prange


@njit(parallel=True)
def ring_difference(u):  # verify: passed
    n = len(u)
    out = np.empty_like(u)
    for i in prange(n):
        out[i] = u[(i + 1) % n] - u[i - 1]
    return out


@njit(parallel=True)
def gather(table, positions):  # verify: passed
    out = np.empty(len(positions))
    for i in prange(len(positions)):
        out[i] = table[positions[i]]
    return out


@njit(parallel=True)
def scatter(values, order):  # verify: inconclusive: it assumes that `order` has no repeats
    out = np.empty_like(values)
    for i in prange(len(values)):
        out[order[i]] = values[i]
    return out


@njit(parallel=True)
def sparse_product(starts, columns, weights, x):  # verify: passed
    y = np.zeros(len(starts) - 1)
    for row in prange(len(starts) - 1):
        for k in range(starts[row], starts[row + 1]):
            y[row] += weights[k] * x[columns[k]]
    return y


@njit(parallel=True)
def any_negative(values):  # verify: passed
    flag = np.zeros(1, np.bool_)
    for i in prange(len(values)):
        if values[i] < 0:
            flag[0] = True
    return flag[0]


@njit(parallel=True)
def norm(values):  # verify: passed
    total = np.float32(0)
    for i in prange(len(values)):
        total += np.float32(values[i]) ** 2
    return np.sqrt(total)


@njit(parallel=True)
def column_sums(table):  # verify: passed
    sums = np.zeros(table.shape[1])
    for row in prange(table.shape[0]):
        sums += table[row]
    return sums


@njit(parallel=True)
def pair_sums(values):  # verify: passed
    assert len(values) % 2 == 0
    out = np.empty_like(values)
    for i in prange(len(values)):
        out[i] = values[i] + values[i ^ 1]
    return out


@njit(parallel=True)
def distances(points):  # verify: passed
    n = points.shape[0]
    out = np.zeros((n, n))
    for i in prange(n):
        for j in range(i + 1, n):
            out[i, j] = out[j, i] = np.hypot(points[i, 0] - points[j, 0], points[i, 1] - points[j, 1])
    return out


@njit(parallel=True)
def look_up(fractions):  # verify: inconclusive: the values of `fractions`
    table = np.arange(10)
    out = np.zeros(len(fractions))
    for i in prange(len(fractions)):
        out[i] = table[int(fractions[i] * 10)]
    return out


@njit(parallel=True)
def with_dictionary(values):  # verify: skipped: is opaque
    seen = {0: 1.0}
    for i in prange(len(values)):
        values[i] = seen[0]


@njit
def serial(values):  # verify: skipped: it has no parallel loop
    return values.sum()


@njit(parallel=True)
def sampled_histogram(n):  # verify: passed
    parts = np.zeros((get_num_threads(), 8))
    for _ in prange(n):
        parts[get_thread_id(), np.random.randint(8)] += np.random.normal(1.0, 0.1)
    return parts


@njit(parallel=True)
def counts_by_thread(n):  # verify: passed
    counts = np.zeros(config.NUMBA_NUM_THREADS)
    for _ in prange(n):
        counts[get_thread_id()] += 1
    return counts


@njit(parallel=True)
def estimate_pi(samples):  # verify: passed
    hits = 0
    for _ in prange(samples):
        hits += np.random.random() ** 2 + np.random.random() ** 2 < 1
    return 4 * hits / samples


PI = estimate_pi(10_000_000_000)


@njit(parallel=True)
def place_some(chosen, n):  # verify: inconclusive: `chosen`
    slots = np.zeros(n // 2)
    for i in prange(len(chosen)):
        slots[chosen[i]] = i
    return slots


@njit(parallel=True)
def reset_rows(starts, order, weights):  # verify: inconclusive: `order` has no repeats
    for i in prange(len(order)):
        for k in range(starts[order[i]], starts[order[i] + 1]):
            weights[k] *= 0.5
