from numba import cuda

@cuda.jit
def clear(a):
    row, column = cuda.grid(2)
    if row < a.shape[0] and column < a.shape[1]:
        a[row, column] = 0.0

# --- swapped axes
def run(a):
    rows, columns = a.shape
    clear[((columns + 15) // 16, (rows + 15) // 16), (16, 16)](a)  # warning: numba-cuda-grid-coverage: but the kernel indexes that extent with axis

# --- axes in order
def run(a):
    rows, columns = a.shape
    clear[((rows + 15) // 16, (columns + 15) // 16), (16, 16)](a)

# --- asserted to divide
def run(a):
    rows, columns = a.shape
    assert rows % 16 == 0 and columns % 16 == 0
    clear[(rows // 16, columns // 16), (16, 16)](a)
