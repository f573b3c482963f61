extend-select: [triton-softplus-overflow]
