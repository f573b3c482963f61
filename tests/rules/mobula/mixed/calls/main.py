import mobula
import numpy as np

mobula.op.load("Ops")
single = np.zeros(8, np.float32)
double = np.zeros(8)
whole = np.zeros(8, np.int32)

mobula.func.add(8, single, single)
mobula.func.add(y=double, x=double, n=double.size)
mobula.func.copy(8, single, whole)
mobula.func.add(8, single, double)  # error: mobula-template-conflict: `T`
mobula.func.add(8, single)  # error: mobula-argument-count: `y`
mobula.func.add(8, single, single, 1)  # warning: mobula-argument-count
mobula.func.count(8, whole)
mobula.func.count(8, single)  # error: mobula-argument-type
mobula.func.count(8.0, whole)  # error: mobula-argument-type
mobula.func.count(np.prod(whole.shape), whole)  # error: mobula-argument-type
mobula.func.add_kernel(8, single, single)  # error: mobula-unknown-kernel
mobula.func.halve(8, single)
mobula.func.halve(8, whole)
mobula.func.total(8, single, single)
mobula.func.total(8, double, double)
