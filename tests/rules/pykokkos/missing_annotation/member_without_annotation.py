# The workunit reads self.damping, which __init__ assigns without an annotation.
# Ran on pykokkos b42c805.
# With the fault: undefined symbol damping used (the program then exits with status 0)

"""Velocity update of independent damped springs."""
import pykokkos as pk


# --- faulty
@pk.functor
class Springs:
    def __init__(self, count: int, stiffness: float, damping: float):
        self.stiffness: float = stiffness
        self.damping = damping
        self.label = "springs"
        self.x: pk.View1D[pk.double] = pk.View([count], pk.double)
        self.v: pk.View1D[pk.double] = pk.View([count], pk.double)

    @pk.workunit
    def kick(self, i: int):
        self.v[i] -= self.stiffness * self.x[i] + self.damping * self.v[i]  # error: pykokkos-missing-annotation


if __name__ == "__main__":
    system = Springs(12, stiffness=2.0, damping=0.5)
    system.v.fill(1.0)
    pk.parallel_for(system.label, 12, system.kick)
    assert system.v[0] == 0.5
    print(system.v[0])


# --- repaired
@pk.functor
class Springs:
    def __init__(self, count: int, stiffness: float, damping: float):
        self.stiffness: float = stiffness
        self.damping: float = damping
        self.label = "springs"
        self.x: pk.View1D[pk.double] = pk.View([count], pk.double)
        self.v: pk.View1D[pk.double] = pk.View([count], pk.double)

    @pk.workunit
    def kick(self, i: int):
        self.v[i] -= self.stiffness * self.x[i] + self.damping * self.v[i]


if __name__ == "__main__":
    system = Springs(12, stiffness=2.0, damping=0.5)
    system.v.fill(1.0)
    pk.parallel_for(system.label, 12, system.kick)
    assert system.v[0] == 0.5
    print(system.v[0])
