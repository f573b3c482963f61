# A __restrict__ qualifier is valid C++, but the loader accepts only `[const] type [*] name`.
# Ran on MobulaOP 2.51.
# With the fault: ValueError: too many values to unpack (expected 2)

"""Fade one frame into another."""
import mobula
import numpy as np

mobula.op.load("./Blend")


def fade(front, back, alpha):
    frame = back.copy()
    mobula.func.blend(frame.size, alpha, front, frame)
    return frame


if __name__ == "__main__":
    frame = fade(np.ones((4, 4), dtype=np.float32), np.zeros((4, 4), dtype=np.float32), 0.25)
    assert frame[3, 3] == 0.25
    print(frame[0])
