extend-select: [kokkos-repeated-index]
