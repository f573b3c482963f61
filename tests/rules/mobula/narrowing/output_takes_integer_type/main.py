# T1 is bound to int32 and T2 to float32, so the product is truncated when it is stored through
# T1*.
# Ran on MobulaOP 2.51.
# With the fault: no framework error; wrong result: [0, 0, 2] instead of [0.25, 0.75, 2.5]

"""Turn quantized weights back into real values."""
import mobula
import numpy as np

mobula.op.load("./Dequantize")


# --- faulty
def dequantize(code, scale):
    value = np.empty_like(code)
    mobula.func.dequantize(code.size, code, scale, value)
    return value


if __name__ == "__main__":
    value = dequantize(np.array([1, 3, 10], dtype=np.int32), np.full(3, 0.25, dtype=np.float32))
    assert value.tolist() == [0.25, 0.75, 2.5], f"{value.tolist()} instead of [0.25, 0.75, 2.5]"
    print(value)


# --- repaired
def dequantize(code, scale):
    value = np.empty_like(scale)
    mobula.func.dequantize(code.size, code, scale, value)
    return value


if __name__ == "__main__":
    value = dequantize(np.array([1, 3, 10], dtype=np.int32), np.full(3, 0.25, dtype=np.float32))
    assert value.tolist() == [0.25, 0.75, 2.5], f"{value.tolist()} instead of [0.25, 0.75, 2.5]"
    print(value)
