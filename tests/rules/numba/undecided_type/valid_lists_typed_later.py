# Lists that start empty are measured, indexed and iterated before their first append, but no
# method is called on an element, so no pass fails.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import njit


@njit
def next_greater(values):
    stack = []
    gaps = []
    answer = np.full(values.size, -1)
    for i in range(values.size):
        while len(stack) > 0 and values[stack[-1]] < values[i]:
            j = stack.pop()
            answer[j] = i
            gaps.append(i - j)
        stack.append(i)
    return answer, gaps


print(next_greater(np.array([2.0, 1.0, 3.0, 0.5])))
