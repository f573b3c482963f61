option(WITH_GPU "Use a GPU" ON)
target_compile_definitions(main PRIVATE WITH_GPU -DSIZE=4)
pybind11_add_module(_ext main.cu)
