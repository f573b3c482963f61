# Model-labelled.
import triton
import triton.language as tl

@triton.jit
def clear(x_ptr, m, k, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    tl.store(x_ptr + rows * k + columns, 0.0, mask=(rows < m) & (columns < k))

# --- the axes are swapped [not run]
def run(x):
    x = x.view(-1, x.shape[-1])
    m, k = x.shape
    clear[(triton.cdiv(k, 64), triton.cdiv(m, 16))](x, m, k, 16, 64)  # warning: triton-grid-coverage

# --- the axes are right [not run]
def run(x):
    x = x.view(-1, x.shape[-1])
    m, k = x.shape
    clear[(triton.cdiv(m, 16), triton.cdiv(k, 64))](x, m, k, 16, 64)

# --- a capped block takes a whole row [not run]
@triton.jit
def clear_rows(x_ptr, m, k, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    columns = tl.arange(0, COLUMNS)[None, :]
    tl.store(x_ptr + rows * k + columns, 0.0, mask=(rows < m) & (columns < k))

def run(x):
    x = x.view(-1, x.shape[-1])
    m, k = x.shape
    block = min(1024, triton.next_power_of_2(k))
    clear_rows[(triton.cdiv(m, 16),)](x, m, k, 16, block)  # warning: triton-grid-coverage
