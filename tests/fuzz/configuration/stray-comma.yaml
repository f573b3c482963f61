, ignore: [numba]
