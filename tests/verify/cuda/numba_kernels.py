import math

from numba import cuda, float32, int32


@cuda.jit
def count(labels, counts):  # verify: passed
    i = cuda.grid(1)
    if i < labels.shape[0]:
        cuda.atomic.add(counts, labels[i], 1)


@cuda.jit
def round_up(values, out):  # verify: failed: index 128 of `values`
    i = cuda.grid(1)
    if i < values.shape[0]:
        out[i] = values[math.ceil(i / 4) * 4]  # <- fault


@cuda.jit
def rotate(out):  # verify: failed: they race
    tile = cuda.shared.array(64, float32)
    sources = cuda.shared.array(64, int32)
    t = cuda.threadIdx.x
    sources[63 - t] = t
    cuda.syncthreads()
    tile[t] = t  # <- fault
    out[t] = tile[sources[t]]


def main(labels, counts, values, out):
    count[(len(labels) + 127) // 128, 128](labels, counts)
    round_up[(len(values) + 127) // 128, 128](values, out)
    rotate[1, 64](cuda.device_array(64))
