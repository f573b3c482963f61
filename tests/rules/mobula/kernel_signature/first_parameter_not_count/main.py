# The kernel's first parameter is a floating-point gain; the launcher takes it for the thread count
# and truncates it to int.
# Ran on MobulaOP 2.51.
# With the fault: no framework error; wrong result: 2.0 instead of 2.5

"""Amplify an audio buffer in place."""
import mobula
import numpy as np

mobula.op.load("./Gain")


def amplify(samples, gain):
    mobula.func.apply_gain(gain=gain, n=samples.size, samples=samples)


if __name__ == "__main__":
    buffer = np.ones(64, dtype=np.float32)
    amplify(buffer, 2.5)
    assert buffer[0] == 2.5, f"{buffer[0]} instead of 2.5"
    print(buffer[0])
