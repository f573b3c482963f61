extend-select: [cuda-wrong-device]
