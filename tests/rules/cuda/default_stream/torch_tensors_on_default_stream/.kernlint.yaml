extend-select: [cuda-default-stream]
