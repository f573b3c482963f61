# A functor member annotated View1D is given a view of shape [n, 1].
# Ran on pykokkos b42c805.
# With the fault: RuntimeError: Unable to cast Python instance of type <class
# 'kokkos.libpykokkos.KokkosView_float64_HostSpace_LayoutRight_2'> to C++ type
# 'Kokkos::View<double*, Kokkos::LayoutRight, Kokkos::HostSpace,
# Kokkos::Experimental::EmptyViewHooks>'

"""Apply a bias to a layer's activations."""
import pykokkos as pk


# --- faulty
@pk.functor
class AddBias:
    def __init__(self, batch: int, units: int):
        self.units: int = units
        self.activation: pk.View2D[pk.double] = pk.View([batch, units], pk.double)
        self.bias: pk.View1D[pk.double] = pk.View([units, 1], pk.double)  # error: pykokkos-argument-type
        self.bias.fill(0.25)

    @pk.workunit
    def apply(self, sample: int):
        for unit in range(self.units):
            self.activation[sample][unit] += self.bias[unit]


if __name__ == "__main__":
    layer = AddBias(batch=8, units=5)
    pk.parallel_for(8, layer.apply)
    assert layer.activation[7][4] == 0.25
    print(layer.activation[7][4])


# --- repaired
@pk.functor
class AddBias:
    def __init__(self, batch: int, units: int):
        self.units: int = units
        self.activation: pk.View2D[pk.double] = pk.View([batch, units], pk.double)
        self.bias: pk.View1D[pk.double] = pk.View([units], pk.double)
        self.bias.fill(0.25)

    @pk.workunit
    def apply(self, sample: int):
        for unit in range(self.units):
            self.activation[sample][unit] += self.bias[unit]


if __name__ == "__main__":
    layer = AddBias(batch=8, units=5)
    pk.parallel_for(8, layer.apply)
    assert layer.activation[7][4] == 0.25
    print(layer.activation[7][4])
