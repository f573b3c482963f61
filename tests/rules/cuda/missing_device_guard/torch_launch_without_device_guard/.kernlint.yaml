extend-select: [cuda-missing-device-guard]
