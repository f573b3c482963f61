from numba import cuda

# --- a cell is copied before the guard
@cuda.jit
def smooth(data, out):
    i, j = cuda.grid(2)
    rows, columns = data.shape
    out[i, j] = data[i, j]  # warning: numba-cuda-bounds-guard: also runs in the threads
    if i < rows and j < columns:
        out[i, j] = 2 * data[i, j]

# --- the guard is for another array
@cuda.jit
def mark(seen, data):
    i = cuda.grid(1)
    seen[i] = 1
    if i < data.shape[0]:
        data[i] = 0
