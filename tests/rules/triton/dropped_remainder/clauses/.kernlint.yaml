extend-select: [triton-dropped-remainder]
