import numpy as np
from numba import guvectorize

# --- more operands than parameters
@guvectorize(["void(f8[:], f8[:])"], "(n),(n)->(n)")  # error: numba-gufunc-layout
def f(a, out):
    out[:] = 2.0

f(np.ones(3))

# --- more types than operands
@guvectorize(["void(f8[:], f8[:], f8[:])"], "(n)->(n)")  # error: numba-gufunc-layout
def f(a, out):
    out[:] = 2.0

f(np.ones(3))

# --- a rank differs from the core dimensions
@guvectorize(["void(f8[:, :], f8[:])"], "(n)->(n)")  # error: numba-gufunc-layout
def f(a, out):
    out[:] = 2.0

f(np.ones(3))

# --- an output dimension is in no input
@guvectorize(["void(f8[:], f8[:])"], "(n)->(m)")  # error: numba-gufunc-layout
def f(a, out):
    out[:] = 2.0

f(np.ones(3))

# --- an output dimension is a number
@guvectorize(["void(f8[:], f8[:])"], "(n)->(2)")  # error: numba-gufunc-layout
def f(a, out):
    out[:] = 2.0

f(np.ones(3))

# --- the body returns a value
@guvectorize(["void(f8[:], f8[:])"], "(n)->()")
def f(a, out):
    out[0] = a.sum()
    return out[0]  # error: numba-gufunc-layout

f(np.ones(3))

# --- an output typed as a scalar
@guvectorize(["void(f8[:], f8)"], "(n)->()")  # error: numba-gufunc-layout
def f(a, out):
    out = a.sum()

assert f(np.full(3, 7.25)) == 21.75

# --- an output is rebound
@guvectorize(["void(f8[:], f8[:])"], "(n)->(n)")
def f(a, out):
    out = 2 * a  # error: numba-gufunc-layout

assert f(np.full(3, 7.25))[2] == 14.5

# --- an output is never stored to
@guvectorize(["void(f8[:], f8[:])"], "(n)->(n)")
def f(a, out):  # error: numba-gufunc-layout
    doubled = 2 * a

assert f(np.full(3, 7.25))[2] == 14.5

# --- a scalar output typed as an array
@guvectorize(["void(f8[:], f8[:])"], "(n)->()")
def f(a, out):
    out[0] = a.sum()

assert f(np.ones(3)) == 3

# --- a scalar input typed either way
@guvectorize(["void(f8, f8[:], f8[:])"], "(),()->()")
def f(x, y, out):
    out[0] = x + y[0]

assert f(1.0, 2.0) == 3

# --- a layout with no outputs
@guvectorize(["void(f8[:])"], "(n)")
def f(a):
    a[0] = 2.0

f(np.ones(3))

# --- no type list
@guvectorize("(n)->(n)")
def f(a, out):
    out[:] = 2.0

f(np.ones(3), np.ones(3))
