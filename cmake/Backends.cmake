# The library behind `kernlint verify`. Its runtime is compiled on the user's machine, so it goes into
# the program as text: `models/runtime.inc` has one `{"name", "text"},` for each file.
set(runtime "${PROJECT_SOURCE_DIR}/backends/runtime")
file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS "${runtime}/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_files})
set(entries "")
foreach(path IN LISTS runtime_files)
  file(READ "${path}" text)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${runtime}" OUTPUT_VARIABLE name)
  string(APPEND entries "{\"${name}\", R\"runtime(${text})runtime\"},\n")
endforeach()
file(CONFIGURE OUTPUT "generated/models/runtime.inc" CONTENT "@entries@" @ONLY)

file(GLOB_RECURSE backend_sources CONFIGURE_DEPENDS backends/*.cpp)
list(FILTER backend_sources EXCLUDE REGEX "/backends/runtime/")
add_library(backends STATIC ${backend_sources})
target_include_directories(backends PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(backends PUBLIC analyzer)
kernlint_precompile(backends <any> <chrono> <mutex> <ranges> <llvm/ADT/STLExtras.h>
                    <llvm/ADT/StringExtras.h> <llvm/Support/FileSystem.h> analyzer/driver/analyze.h)

# Nothing links this. It gives the linter the runtime's flags.
if(KERNLINT_BUILD_TESTS)
  list(FILTER runtime_files INCLUDE REGEX "\\.cpp$")
  add_library(runtime OBJECT EXCLUDE_FROM_ALL ${runtime_files} tests/tools/runtime_headers.cpp
                                              tests/tools/hosted_headers.cpp)
  set_source_files_properties(tests/tools/hosted_headers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(runtime SYSTEM PRIVATE /usr/include/trilinos)
  target_include_directories(runtime PRIVATE "${runtime}" "${PROJECT_SOURCE_DIR}")
  set_target_properties(runtime PROPERTIES CXX_STANDARD 17)
endif()
