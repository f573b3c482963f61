set(CMAKE_CXX_EXTENSIONS OFF)
enable_testing()

# `kind` is PROGRAM or OBJECT. The flags for the user's source follow it.
function(add_harness name source standard kind)
  if(kind STREQUAL "OBJECT")
    add_library(${name} OBJECT ${source})
  else()
    add_executable(${name} ${source})
  endif()
  set_target_properties(${name} PROPERTIES CXX_STANDARD ${standard} CUDA_STANDARD ${standard})
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE runtime)
endfunction()

function(add_run number harness seconds)
  cmake_parse_arguments(PARSE_ARGV 3 run "" "" "ENVIRONMENT;ARGUMENTS")
  set(tests ${harness}.${number})
  add_test(NAME ${tests} COMMAND ${harness} ${run_ARGUMENTS})
  foreach(tool IN LISTS sanitizer_tools)
    list(APPEND tests ${harness}.${number}.${tool})
    add_test(NAME ${harness}.${number}.${tool}
             COMMAND "${COMPUTE_SANITIZER}" --tool=${tool} --strip-paths=no --error-exitcode=1
                     $<TARGET_FILE:${harness}> ${run_ARGUMENTS})
  endforeach()
  set_tests_properties(${tests} PROPERTIES TIMEOUT ${seconds} SKIP_REGULAR_EXPRESSION no_device
                       ENVIRONMENT "OMP_NUM_THREADS=1;${run_ENVIRONMENT}")
endfunction()
