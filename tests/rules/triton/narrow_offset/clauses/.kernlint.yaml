extend-select: [triton-narrow-offset]
