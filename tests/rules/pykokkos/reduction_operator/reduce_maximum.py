# The workunit keeps a maximum in the accumulator, but the per-thread results are added together.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: time step 0.05 instead of 0.2
# See https://github.com/kokkos/pykokkos/issues/400

"""Largest stable time step from the fastest wave speed on the grid."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def fastest_wave(i, peak, velocity, sound):
    speed: float = fabs(velocity[i]) + sound[i]
    if speed > peak:
        peak = speed  # error: pykokkos-reduction-operator


def stable_step(velocity, sound, dx, cfl=0.8):
    top = pk.parallel_reduce(velocity.size, fastest_wave, velocity=velocity, sound=sound)
    return cfl * dx / top


if __name__ == "__main__":
    dt = stable_step(np.full(400, -1.0), np.full(400, 3.0), dx=1.0)
    assert np.isclose(dt, 0.2), f"time step {dt} instead of 0.2"
    print(dt)


# --- repaired
@pk.workunit
def fastest_wave(i, velocity, sound, peak):
    speed: float = fabs(velocity[i]) + sound[i]
    pk.atomic_fetch_max(peak, [0], speed)


def stable_step(velocity, sound, dx, cfl=0.8):
    peak = np.zeros(1)
    pk.parallel_for(velocity.size, fastest_wave, velocity=velocity, sound=sound, peak=peak)
    top = peak[0]
    return cfl * dx / top


if __name__ == "__main__":
    dt = stable_step(np.full(400, -1.0), np.full(400, 3.0), dx=1.0)
    assert np.isclose(dt, 0.2), f"time step {dt} instead of 0.2"
    print(dt)
