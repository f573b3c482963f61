# A NumPy array made with dtype=int is int64, but the parameter's View1D[int] means int32.
# Ran on pykokkos b42c805.
# With the fault: RuntimeError: Unable to cast Python instance of type <class
# 'kokkos.libpykokkos.KokkosView_int64_HostSpace_LayoutRight_1'> to C++ type 'Kokkos::View<int*,
# Kokkos::LayoutRight, Kokkos::HostSpace, Kokkos::Experimental::EmptyViewHooks>'
# See https://github.com/kokkos/pykokkos/issues/417

"""Two-colour the cells of a strip for a red-black sweep."""
import numpy as np
import pykokkos as pk


@pk.workunit
def paint(i: int, colour: pk.View1D[int]):
    colour[i] = i % 2


# --- faulty
def allocate_colours(cells):
    return np.zeros(cells, dtype=int)


def main():
    cells = 10
    colour = allocate_colours(cells)
    pk.parallel_for("paint", cells, paint, colour=colour)  # error: pykokkos-argument-type
    assert colour.sum() == 5
    print(colour)


if __name__ == "__main__":
    main()


# --- repaired
def allocate_colours(cells):
    return np.zeros(cells, dtype=np.int32)


def main():
    cells = 10
    colour = allocate_colours(cells)
    pk.parallel_for("paint", cells, paint, colour=colour)
    assert colour.sum() == 5
    print(colour)


if __name__ == "__main__":
    main()
