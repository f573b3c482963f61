extend-select: [performance]
