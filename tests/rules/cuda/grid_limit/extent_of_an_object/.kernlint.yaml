extend-select: [cuda-grid-limit]
