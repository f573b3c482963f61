# For a project that `--emit` has written. `toolchain/flags.cpp` has the same flags, and their reasons.
include("${CMAKE_CURRENT_LIST_DIR}/FindHostKokkos.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/harnesses.cmake")

file(GLOB_RECURSE sources "${CMAKE_CURRENT_LIST_DIR}/kernlint/*.cpp")
add_library(runtime OBJECT ${sources})
set_target_properties(runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(runtime PUBLIC "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/mobula")
target_link_libraries(runtime PUBLIC HostKokkos)
target_compile_features(runtime PUBLIC cxx_std_17)
target_compile_options(runtime PUBLIC -w -O1 -gdwarf-4 -g1 -fwrapv -ffp-contract=off -fno-strict-aliasing
                                      -UNDEBUG -ffunction-sections -fdata-sections
                               INTERFACE -fsanitize=thread -fno-access-control)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(runtime INTERFACE --param=tsan-distinguish-volatile=1)
else()
  target_compile_options(runtime INTERFACE "SHELL:-mllvm -tsan-distinguish-volatile"
                                           "SHELL:-mllvm -tsan-instrument-read-before-write")
endif()
target_link_options(runtime INTERFACE -no-pie LINKER:--gc-sections)
foreach(function memcpy memmove memset pthread_mutex_lock pthread_mutex_unlock __cxa_guard_acquire
                 __cxa_guard_release)
  target_link_options(runtime INTERFACE LINKER:--wrap=${function})
endforeach()
