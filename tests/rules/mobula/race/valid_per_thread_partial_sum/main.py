# A local of the kernel body is private to each thread, so parfor may add to it and atomic_add may
# then combine the parts.
# Ran on MobulaOP 2.51.
# Result: the expected result

# --- valid
import mobula
import numpy as np

mobula.op.load("./Dot")

n = 100_000
result = np.empty(1, dtype=np.float32)
mobula.func.dot(n, np.ones(n, dtype=np.float32), np.full(n, 2, dtype=np.float32), result)
assert result[0] == 2 * n
print(result)
