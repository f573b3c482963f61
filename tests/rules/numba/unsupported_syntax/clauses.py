import numpy as np
from numba import cuda, njit, prange

# --- a generator expression
@njit
def f(n):
    return sum(i for i in range(n))  # error: numba-unsupported-syntax

f(3)

# --- a set comprehension
@njit
def f(n):
    return len({i for i in range(n)})  # error: numba-unsupported-syntax

f(3)

# --- yield from
@njit
def f(n):
    yield from range(n)  # error: numba-unsupported-syntax

f(3)

# --- import
@njit
def f(n):
    import math  # error: numba-unsupported-syntax
    return math.sqrt(n)

f(3)

# --- class
@njit
def f(n):
    class Empty:  # error: numba-unsupported-syntax
        pass
    return n

f(3)

# --- del of a name
@njit
def f(n):
    m = n + 1
    del m  # error: numba-unsupported-syntax
    return n

f(3)

# --- a starred target
@njit
def f(n):
    first, *rest = (n, 2, 3)  # error: numba-unsupported-syntax
    return first

f(3)

# --- except with a class
@njit
def f(n):
    try:
        return 1 // n
    except ZeroDivisionError:  # error: numba-unsupported-syntax
        return 0

f(3)

# --- except with a name
@njit
def f(n):
    try:
        return 1 // n
    except Exception as error:  # error: numba-unsupported-syntax
        return 0

f(3)

# --- with
@njit
def f(n):
    with np.errstate(divide="ignore"):  # error: numba-unsupported-syntax
        m = 1 / n
    return m

f(3)

# --- a format spec
@njit
def f(n):
    return f"{n:03d}"  # error: numba-unsupported-syntax

f(3)

# --- percent on a string
@njit
def f(n):
    return "%d" % n  # error: numba-unsupported-syntax

f(3)

# --- format on a string
@njit
def f(n):
    return "{}".format(n)  # error: numba-unsupported-syntax

f(3)

# --- a keyword to print
@njit
def f(n):
    print(n, end="")  # error: numba-unsupported-syntax

f(3)

# --- list and dict comprehensions
@njit
def f(n):
    return len([i for i in range(n)]) + len({i: i for i in range(n)})

f(3)

# --- plain f-strings, assert and raise
@njit
def f(n):
    assert n > 0
    if n > 9:
        raise ValueError(f"{n}")
    return f"n is {n}"

f(3)

# --- for with else
@njit
def f(n):
    for i in range(n):
        if i > 5:
            break
    else:
        return -1
    return n

f(3)

# --- match on literals
@njit
def f(n):
    match n:
        case 1:
            return 10
        case _:
            return 0

f(3)

# --- stars in displays
@njit
def f(n):
    pair = (n, n)
    items = [n, n]
    return len([*items]) + len((*pair, 1))

f(3)

# --- except Exception and finally
@njit
def f(n):
    try:
        m = 1 // n
    except Exception:
        m = 0
    finally:
        n += 1
    return m + n

f(3)

# --- a prange step
@njit(parallel=True)
def f(a):
    for i in prange(0, a.size, 2):  # error: numba-unsupported-syntax
        a[i] = 0.0

f(np.ones(3))

# --- a prange step of 1
@njit(parallel=True)
def f(a):
    for i in prange(0, a.size, 1):
        a[i] = 0.0

f(np.ones(3))

# --- try in CUDA code
@cuda.jit
def f(a):
    try:  # error: numba-unsupported-syntax
        a[0] = 1.0 / a[1]
    except Exception:
        a[0] = 0.0

f[1, 1](np.ones(3))

# --- a comprehension in CUDA code
@cuda.jit
def f(a):
    a[0] = [i for i in range(3)][1]  # error: numba-unsupported-syntax

f[1, 1](np.ones(3))

# --- a generator is typed and lowered for CUDA
@cuda.jit(device=True)
def halves(x):
    yield x / 2

@cuda.jit
def f(a):
    for x in halves(a[0]):
        a[1] = x

f[1, 1](np.ones(3))
