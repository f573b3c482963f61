# The loop covers every point, so the last iteration reads height[n], one past the end.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: steepest slope 9950.0 instead of 1.0

"""Forward-difference slope of an elevation profile."""
import numpy as np
import pykokkos as pk

POINTS = 50


# --- faulty
@pk.workunit
def slope(i: int, dx: float, height: pk.View1D[pk.double], out: pk.View1D[pk.double]):
    out[i] = (height[i + 1] - height[i]) / dx  # error: pykokkos-out-of-bounds


def main():
    survey = np.full(2 * POINTS, 9999.0)
    height = survey[:POINTS]
    height[:] = np.arange(POINTS)
    out = np.zeros(POINTS)
    pk.parallel_for(POINTS, slope, dx=1.0, height=height, out=out)
    assert out.max() == 1.0, f"steepest slope {out.max()} instead of 1.0"
    print(out.max())


if __name__ == "__main__":
    main()


# --- repaired
@pk.workunit
def slope(i: int, dx: float, height: pk.View1D[pk.double], out: pk.View1D[pk.double]):
    out[i] = (height[i + 1] - height[i]) / dx


def main():
    survey = np.full(2 * POINTS, 9999.0)
    height = survey[:POINTS]
    height[:] = np.arange(POINTS)
    out = np.zeros(POINTS)
    pk.parallel_for(POINTS - 1, slope, dx=1.0, height=height, out=out)
    assert out.max() == 1.0, f"steepest slope {out.max()} instead of 1.0"
    print(out.max())


if __name__ == "__main__":
    main()
