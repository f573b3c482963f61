"""Jitted functions for `locals.py`. Each is compiled once: by its signature, or by a call below."""

import math

import numpy as np
from numba import float32, float64, int32, njit, prange, uint8


@njit
def mean_and_variance(x):
    total = 0
    squares = 0
    for i in range(x.shape[0]):
        value = x[i]
        total += value
        squares += value * value
    mean = total / len(x)
    variance = squares / len(x) - mean**2
    return mean, variance


@njit("float32(float32[::1], float32[::1])")
def cosine_distance(x, y):
    product = np.float32(0)
    norm_x = 0.0
    norm_y = 0.0
    for i in range(x.shape[0]):
        product += x[i] * y[i]
        norm_x += x[i] ** 2
        norm_y += y[i] ** 2
    scale = math.sqrt(norm_x * norm_y)
    similarity = product / scale
    return 1 - similarity


@njit(float32(float32[:], float32[:]), locals={"result": float32, "half": int32})
def squared_distance(x, y):
    result = 0.0
    size = x.shape[0]
    for i in range(size):
        difference = x[i] - y[i]
        result += difference * difference
    half = size // 2
    root = math.sqrt(result)
    return root + half


@njit(float64[:, ::1](uint8[:, :, ::1]))
def to_gray(image):
    height, width, channels = image.shape
    gray = np.empty((height, width))
    for row in range(height):
        line = image[row]
        for column in range(width):
            red = line[column, 0]
            green = line[column, 1]
            both = red + green
            level = both / channels
            gray[row, column] = level
    return gray


@njit("void(float64[:, :], float64[::1, :], int32[::1])")
def gather_columns(source, target, columns):
    for j in range(len(columns)):
        picked = columns[j]
        following = picked + 1
        column = source[:, following - 1]
        into = target[:, j]
        into[:] = column


@njit
def clamp(value, low, high):
    bounded = min(max(value, low), high)
    return bounded


@njit
def histogram(x, bins):
    counts = np.zeros(bins, dtype=np.int32)
    low = x.min()
    width = (x.max() - low) / bins
    for value in x:
        position = int((value - low) / width)
        slot = clamp(position, 0, bins - 1)
        counts[slot] += 1
    shares = counts / counts.sum()
    return shares


@njit
def softmax_rows(logits):
    out = np.empty_like(logits)
    for i in range(logits.shape[0]):
        row = logits[i, :]
        shifted = row - row.max()
        weights = np.exp(shifted)
        total = np.sum(weights)
        out[i] = weights / total
    return out


@njit
def covariance(samples):
    count, features = samples.shape
    means = samples.sum(axis=0) / count
    centered = samples - means
    flipped = centered.T
    product = flipped @ centered
    flat = product.reshape(features * features)
    diagonal = flat[:: features + 1]
    return product / (count - 1), diagonal


@njit
def laplacian(field, spacing):
    inner = field[1:-1, 1:-1]
    above = field[:-2]
    vertical = above[:, 1:-1] + field[2:, 1:-1]
    horizontal = field[1:-1, :-2] + field[1:-1, 2:]
    doubled = inner * 2
    result = (vertical + horizontal - 2.0 * doubled) / spacing**2
    return result


@njit
def polar(x, y):
    radius = math.hypot(x, y)
    angle = math.atan2(y, x)
    return radius, angle


@njit
def sectors(points, count):
    labels = np.full(len(points), -1, dtype=np.int16)
    for i in range(len(points)):
        radius, angle = polar(points[i, 0], points[i, 1])
        turn = (angle + math.pi) / (2 * math.pi)
        sector = math.floor(turn * count)
        is_near = radius < 1 and not math.isnan(turn)
        if is_near:
            labels[i] = sector
    return labels


@njit
def search(values, wanted):
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


@njit("uint64(uint8[::1])")
def checksum(data):
    state = np.uint64(1)
    for byte in data:
        mixed = state ^ byte
        state = mixed * np.uint64(31)
    signed = state + 1
    return state if signed > 0 else np.uint64(0)


@njit
def sparse_product(indptr, indices, data, vector):
    rows = indptr.size - 1
    out = np.zeros(rows, dtype=data.dtype)
    for row in prange(rows):
        start, stop = indptr[row], indptr[row + 1]
        columns = indices[start:stop]
        picked = vector[columns]
        terms = data[start:stop] * picked
        out[row] = terms.sum()
    return out


@njit
def escape_time(point, limit):
    z = 0j
    for step in range(limit):
        z = z * z + point
        size = abs(z)
        real = z.real
        if size > 2 or real > 2:
            return step
    return limit


@njit
def strongest(scores, threshold):
    mask = scores > threshold
    kept = np.where(mask, scores, 0)
    order = np.argsort(kept)
    best = order[::-1][:3]
    running = np.cumsum(mask)
    first = np.argmax(mask)
    return best, running[first]


singles = np.linspace(0, 1, 12).astype(np.float32)
table = np.ones((4, 3), dtype=np.float32)

mean_and_variance(singles)
histogram(singles, 4)
softmax_rows(table)
covariance(np.ones((5, 3)))
laplacian(table, 0.5)
sectors(table, 8)
search(np.arange(10), 4)
sparse_product(np.arange(4, dtype=np.int32), np.zeros(3, dtype=np.int32), singles, np.ones(3))
escape_time(0.5 + 0.5j, 20)
strongest(singles, 0.5)
