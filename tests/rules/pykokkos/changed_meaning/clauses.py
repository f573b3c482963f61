import numpy as np
import pykokkos as pk

# --- or inside and, where the value differs [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if (i == 0 or i == 1) and i > 0:  # warning: pykokkos-changed-meaning
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- or inside and, on loaded data [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if (a[i] < 0 or a[i] > 9) and a[i] != -1:  # warning: pykokkos-changed-meaning
        a[i] = 1.0

def run(a):
    pk.parallel_for(4, work, a=a)

# --- and inside a comparison [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if (i > 0 and i < 3) == False:  # warning: pykokkos-changed-meaning
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- a remainder of a negative number [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = (i - 1) % 4  # error: pykokkos-changed-meaning

pk.parallel_for(4, work, a=np.ones(4))

# --- floor division of a negative number [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = (i - 1) // 2  # error: pykokkos-changed-meaning

pk.parallel_for(4, work, a=np.ones(4))

# --- an operand that can be negative, with no launch [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = (i - 1) % 4  # warning: pykokkos-changed-meaning

# --- /= on an integer [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    k: int = 3
    k /= 2  # warning: pykokkos-changed-meaning
    a[i] = k

pk.parallel_for(4, work, a=np.ones(4))

# --- //= on a float [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    x: float = 3.0
    x //= 2  # warning: pykokkos-changed-meaning
    a[i] = x

pk.parallel_for(4, work, a=np.ones(4))

# --- or as a number [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = i or 5  # warning: pykokkos-changed-meaning

pk.parallel_for(4, work, a=np.ones(4))

# --- a negative step in a variable [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    step: int = -1
    for k in range(3, 0, step):  # error: pykokkos-changed-meaning
        a[i] += k

pk.parallel_for(4, work, a=np.ones(4))

# --- a negative step with its sign [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    for k in range(3, 0, -1):
        a[i] += k

pk.parallel_for(4, work, a=np.ones(4))

# --- and inside or [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if (i > 0 and i < 2) or i == 3:
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- or inside not [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    if not (i == 0 or i == 1) and i < 3:
        a[i] = 1.0

pk.parallel_for(4, work, a=np.ones(4))

# --- true division of integers [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = i / 2

pk.parallel_for(4, work, a=np.ones(4))

# --- operands that are never negative [not run]
@pk.workunit
def work(i: int, a: pk.View1D[pk.double]):
    a[i] = (i + 3) % 4 + i // 2
    if i > 0:
        a[i] = (i - 1) % 4

pk.parallel_for(4, work, a=np.ones(4))

# --- operands of unknown sign [not run]
@pk.workunit
def work(i: int, a: pk.View1D[int]):
    a[i] = a[i] % 4 + a[i] // 2

def run(a):
    pk.parallel_for(4, work, a=a)
