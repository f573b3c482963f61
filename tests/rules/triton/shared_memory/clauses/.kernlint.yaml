extend-select: [performance]
targets: [sm_90, sm_86]
