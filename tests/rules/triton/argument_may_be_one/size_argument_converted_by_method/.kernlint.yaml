extend-select: [triton-argument-may-be-one]
