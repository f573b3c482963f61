extend-select: [cuda-long-element]
