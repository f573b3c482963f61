# For a project that `--emit` has written. Without a GPU its tests are skipped.
include("${CMAKE_CURRENT_LIST_DIR}/harnesses.cmake")

add_library(runtime OBJECT)
foreach(name events inputs narrow_floats regions)
  target_sources(runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}/kernlint/${name}.cpp")
endforeach()
target_include_directories(runtime PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
target_compile_features(runtime PUBLIC cxx_std_17)
target_compile_options(runtime INTERFACE -w -lineinfo --extended-lambda --expt-relaxed-constexpr
                                         -Xcompiler=-ffunction-sections)
target_link_options(runtime INTERFACE LINKER:--gc-sections)

cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit)
find_program(COMPUTE_SANITIZER compute-sanitizer HINTS "${toolkit}")
if(COMPUTE_SANITIZER)
  set(sanitizer_tools memcheck racecheck synccheck)
endif()
