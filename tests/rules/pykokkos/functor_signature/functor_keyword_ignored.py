# The time step is passed by keyword to a functor's workunit; PyKokkos drops the keyword and uses
# the member's old value.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: 0.125 instead of 0.328125
# See https://github.com/kokkos/pykokkos/issues/178

"""Explicit Euler integration of radioactive decay with a shrinking step."""
import numpy as np
import pykokkos as pk


@pk.functor
class Decay:
    def __init__(self, cells: int, rate: float):
        self.rate: float = rate
        self.dt: float = 0.5
        self.amount: pk.View1D[pk.double] = pk.View([cells], pk.double)
        self.amount.fill(1.0)

    @pk.workunit
    def advance(self, i: int):
        self.amount[i] -= self.rate * self.dt * self.amount[i]


# --- faulty
def integrate(model, cells, steps):
    for dt in steps:
        pk.parallel_for("advance", cells, model.advance, dt=dt)  # error: pykokkos-functor-signature


def main():
    cells = 16
    model = Decay(cells, rate=1.0)
    integrate(model, cells, [0.5, 0.25, 0.125])
    expected = 0.5 * 0.75 * 0.875
    assert np.isclose(model.amount[0], expected), f"{model.amount[0]} instead of {expected}"
    print(model.amount[0])


if __name__ == "__main__":
    main()


# --- repaired
def integrate(model, cells, steps):
    for dt in steps:
        model.dt = dt
        pk.parallel_for("advance", cells, model.advance)


def main():
    cells = 16
    model = Decay(cells, rate=1.0)
    integrate(model, cells, [0.5, 0.25, 0.125])
    expected = 0.5 * 0.75 * 0.875
    assert np.isclose(model.amount[0], expected), f"{model.amount[0]} instead of {expected}"
    print(model.amount[0])


if __name__ == "__main__":
    main()
