extend-select: [triton-grid-limit]
