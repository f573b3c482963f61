extend-select: [cuda-integer-division]
