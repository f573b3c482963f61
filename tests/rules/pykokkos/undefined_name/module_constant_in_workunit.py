# The workunit reads a module-level constant, which the translator cannot see.
# Ran on pykokkos b42c805.
# With the fault: undefined symbol GAMMA used (the program then exits with status 0)

"""Ideal-gas pressure from density and internal energy."""
import numpy as np
import pykokkos as pk

GAMMA = 1.4


# --- faulty
@pk.workunit
def equation_of_state(i, density, energy, pressure):
    pressure[i] = (GAMMA - 1.0) * density[i] * energy[i]  # error: pykokkos-undefined-name


def main():
    cells = 20
    fields = dict(density=np.ones(cells), energy=np.full(cells, 2.5), pressure=np.zeros(cells))
    pk.parallel_for(cells, equation_of_state, **fields)
    assert np.allclose(fields["pressure"], 1.0)
    print(fields["pressure"][0])


if __name__ == "__main__":
    main()


# --- repaired
@pk.workunit
def equation_of_state(i, gamma, density, energy, pressure):
    pressure[i] = (gamma - 1.0) * density[i] * energy[i]


def main():
    cells = 20
    fields = dict(density=np.ones(cells), energy=np.full(cells, 2.5), pressure=np.zeros(cells))
    pk.parallel_for(cells, equation_of_state, gamma=GAMMA, **fields)
    assert np.allclose(fields["pressure"], 1.0)
    print(fields["pressure"][0])


if __name__ == "__main__":
    main()
