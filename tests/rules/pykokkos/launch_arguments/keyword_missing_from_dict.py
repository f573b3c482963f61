# The keyword dictionary built for the launch lacks the workunit's `softening` parameter.
# Ran on pykokkos b42c805.
# With the fault: Translation failed: Type is not supported
# See https://github.com/kokkos/pykokkos/pull/434

"""Gravitational potential of a row of point masses."""
import numpy as np
import pykokkos as pk


@pk.workunit
def potential(i, n, softening, position, mass, phi):
    total: float = 0.0
    for j in range(n):
        if j != i:
            gap: float = position[i] - position[j]
            total -= mass[j] / sqrt(gap * gap + softening * softening)
    phi[i] = total


# --- faulty
def solve(position, mass, softening=0.05):
    phi = np.zeros_like(position)
    arguments = {"n": len(position), "position": position, "mass": mass}
    arguments["phi"] = phi
    pk.parallel_for("potential", len(position), potential, **arguments)  # error: pykokkos-launch-arguments
    return phi


if __name__ == "__main__":
    result = solve(np.linspace(0.0, 1.0, 12), np.ones(12))
    assert (result < 0).all()
    print(result.min())


# --- repaired
def solve(position, mass, softening=0.05):
    phi = np.zeros_like(position)
    arguments = {"n": len(position), "position": position, "mass": mass}
    arguments["phi"] = phi
    arguments["softening"] = softening
    pk.parallel_for("potential", len(position), potential, **arguments)
    return phi


if __name__ == "__main__":
    result = solve(np.linspace(0.0, 1.0, 12), np.ones(12))
    assert (result < 0).all()
    print(result.min())
