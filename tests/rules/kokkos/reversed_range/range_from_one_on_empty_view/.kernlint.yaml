extend-select: [kokkos-reversed-range]
