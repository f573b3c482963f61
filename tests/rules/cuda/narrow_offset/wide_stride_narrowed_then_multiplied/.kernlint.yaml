extend-select: [cuda-narrow-offset]
