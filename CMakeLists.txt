cmake_minimum_required(VERSION 3.25)
project(kernlint VERSION 0.1.0 LANGUAGES C CXX)

option(KERNLINT_BUILD_TESTS "Build the tests" ON)
option(KERNLINT_BUNDLE_HEADERS "Install the standard headers too, for machines with no compiler" OFF)
set(KERNLINT_CLANG AUTO CACHE STRING "Whether to build kernlint-clang, for C++: ON, OFF or AUTO")
option(KERNLINT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

# The layers below the evaluators are a library of their own, since they may not see the headers that
# are precompiled for the rest.
set(lower_layers "/analyzer/(support|source|assumptions|domain|ir|analyses|index|python/(syntax|names|flow))/")
file(GLOB_RECURSE analyzer_sources CONFIGURE_DEPENDS analyzer/*.cpp rules/*.cpp)
list(FILTER analyzer_sources EXCLUDE REGEX "/analyzer/cpp/worker/")
set(foundation_sources ${analyzer_sources})
list(FILTER foundation_sources INCLUDE REGEX "${lower_layers}")
list(FILTER analyzer_sources EXCLUDE REGEX "${lower_layers}")
add_library(foundation STATIC ${foundation_sources})
target_include_directories(foundation PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(foundation PUBLIC llvm_support kernlint_options)
target_include_directories(foundation SYSTEM PRIVATE "${KERNLINT_TOML_HEADERS}")
kernlint_precompile(foundation <any> <mutex> <ranges> <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h>)

include(cmake/Models.cmake)
add_library(analyzer STATIC)
target_include_directories(analyzer PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(analyzer PUBLIC llvm_support kernlint_options Threads::Threads
                               PRIVATE foundation "${KERNLINT_YAML}")

# Moves the sources that match `pattern` to a part of `analyzer` with precompiled headers of its own.
# A change to one evaluator then rebuilds neither the other, nor the rules.
function(kernlint_part name pattern)
  set(sources ${analyzer_sources})
  list(FILTER sources INCLUDE REGEX "${pattern}")
  list(FILTER analyzer_sources EXCLUDE REGEX "${pattern}")
  set(analyzer_sources ${analyzer_sources} PARENT_SCOPE)
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")
  target_include_directories(${name} SYSTEM PRIVATE "${KERNLINT_YAML_HEADERS}" "${KERNLINT_TOML_HEADERS}")
  target_link_libraries(${name} PRIVATE llvm_support kernlint_options Threads::Threads)
  kernlint_precompile(${name} <any> <mutex> <ranges> <llvm/ADT/DenseMap.h>
                      <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
                      <llvm/ADT/StringMap.h> <llvm/Support/SaveAndRestore.h> ${ARGN})
  target_sources(analyzer PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()
kernlint_part(cpp_part
  "/analyzer/(cpp/|frameworks/(cuda/|kokkos/|mobula/kernels))" analyzer/cpp/evaluator/evaluate.h)
kernlint_part(python_part
  "/analyzer/(python|models|frameworks/(mobula|numba|pallas|pykokkos|triton))/" analyzer/models/models.h)
kernlint_part(rules_part "." rules/rule.h)

include(cmake/Backends.cmake)

set(front_headers <any> <atomic> <chrono> <mutex> <ranges> <llvm/ADT/STLExtras.h>
                  <llvm/Support/JSON.h> analyzer/driver/analyze.h)
file(GLOB server_sources CONFIGURE_DEPENDS editors/lsp/*.cpp)
add_library(server STATIC ${server_sources})
kernlint_precompile(server ${front_headers})
target_link_libraries(server PUBLIC analyzer)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(kernlint ${cli_sources})
kernlint_precompile(kernlint ${front_headers})
target_link_libraries(kernlint PRIVATE backends server CLI11::CLI11)
target_compile_definitions(kernlint PRIVATE KERNLINT_VERSION="${PROJECT_VERSION}"
                                            KERNLINT_HAS_CLANG=$<IF:$<BOOL:${has_clang}>,true,false>)

include(cmake/Allocator.cmake)

if(has_clang)
  include(cmake/Worker.cmake)
  add_dependencies(kernlint kernlint-clang)
endif()
include(cmake/Install.cmake)

if(KERNLINT_BUILD_TESTS)
  add_subdirectory(tests)
endif()
