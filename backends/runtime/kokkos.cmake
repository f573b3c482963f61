# For a project that `--emit` has written.
include("${CMAKE_CURRENT_LIST_DIR}/FindHostKokkos.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/harnesses.cmake")

file(GLOB sources "${CMAKE_CURRENT_LIST_DIR}/kernlint/*.cpp")
add_library(runtime OBJECT ${sources})
target_include_directories(runtime PUBLIC "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/mobula")
target_link_libraries(runtime PUBLIC HostKokkos)
target_compile_features(runtime PUBLIC cxx_std_17)
target_compile_options(runtime PUBLIC -w -O1 -g1 -fwrapv -ffp-contract=off -UNDEBUG
                                      -ffunction-sections -fdata-sections
                               INTERFACE -fsanitize=thread)
target_link_options(runtime INTERFACE -fsanitize=thread LINKER:--gc-sections)
