extend-select: [triton-undefined-padding]
