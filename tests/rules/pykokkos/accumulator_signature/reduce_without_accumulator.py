# parallel_reduce is given a workunit with no accumulator; it runs as a plain loop and returns
# None.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: None instead of 20.0
# See https://github.com/kokkos/pykokkos/issues/51

"""Kinetic energy per particle and in total."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def kinetic(i: int, speed: pk.View1D[pk.double], energy: pk.View1D[pk.double]):
    energy[i] = 0.5 * speed[i] * speed[i]


def total_energy(speed):
    energy = np.empty_like(speed)
    return pk.parallel_reduce("kinetic", speed.size, kinetic, speed=speed, energy=energy)  # error: pykokkos-accumulator-signature


if __name__ == "__main__":
    result = total_energy(np.full(10, 2.0))
    assert result == 20.0, f"{result} instead of 20.0"
    print(result)


# --- repaired
@pk.workunit
def kinetic(i: int, total: pk.Acc[pk.double], speed: pk.View1D[pk.double], energy: pk.View1D[pk.double]):
    energy[i] = 0.5 * speed[i] * speed[i]
    total += energy[i]


def total_energy(speed):
    energy = np.empty_like(speed)
    return pk.parallel_reduce("kinetic", speed.size, kinetic, speed=speed, energy=energy)


if __name__ == "__main__":
    result = total_energy(np.full(10, 2.0))
    assert result == 20.0, f"{result} instead of 20.0"
    print(result)
