# Every parfor iteration adds to loss[0] without atomic_add.
# Ran on MobulaOP 2.51.
# With the fault: no framework error; wrong result: 2000000.0 instead of 8000000 (varies from run
# to run)

"""Summed absolute error of a prediction."""
import mobula
import numpy as np

mobula.op.load("./L1Loss")


def l1_loss(prediction, target):
    loss = np.zeros(1, dtype=prediction.dtype)
    mobula.func.l1_loss(prediction.size, prediction, target, loss)
    return float(loss[0])


if __name__ == "__main__":
    n = 8_000_000
    loss = l1_loss(np.ones(n, dtype=np.float32), np.zeros(n, dtype=np.float32))
    assert loss == n, f"{loss} instead of {n}"
    print(loss)
