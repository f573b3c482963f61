extend-select: [triton-narrow-sum]
