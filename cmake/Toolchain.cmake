# Warnings, and what keeps builds and start-up short. Our own targets link `kernlint_options`.
include(CheckLinkerFlag)

find_program(KERNLINT_CCACHE ccache)
if(KERNLINT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache passes over precompiled headers unless it is told not to.
  # By the compiler's own list of headers, a miss needs no second run of the preprocessor.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros "${KERNLINT_CCACHE}")
  set(CMAKE_C_COMPILER_LAUNCHER "${KERNLINT_CCACHE}")
endif()

add_library(kernlint_options INTERFACE)
target_compile_options(kernlint_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  "$<$<CXX_COMPILER_ID:Clang>:-Wshadow;-Wreserved-identifier;SHELL:-Xclang -fno-pch-timestamp>"
  # After inlining, GCC gives these falsely within std::optional, std::string and Clang's headers.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-nonnull>"
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overread>"
  $<$<BOOL:${KERNLINT_WERROR}>:-Werror>)

# Loading libstdc++ and the libraries that LLVM names would triple the time to start.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(kernlint_options INTERFACE LINKER:--as-needed LINKER:--gc-sections)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" KERNLINT_STATIC_RUNTIME)
  if(KERNLINT_STATIC_RUNTIME)
    target_link_options(kernlint_options INTERFACE -static-libstdc++ -static-libgcc)
  endif()
  check_linker_flag(CXX -fuse-ld=lld KERNLINT_LLD)
  if(KERNLINT_LLD)
    target_link_options(kernlint_options INTERFACE -fuse-ld=lld)
  endif()
endif()

# Compiles the sources of each folder as one file, which instantiates each template once and not once
# for each source. So two sources of a folder cannot give one private name two meanings.
function(kernlint_join_folders target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "_" group "${folder}")
    set_source_files_properties("${PROJECT_SOURCE_DIR}/${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# The same, with the standard headers and the given ones precompiled.
function(kernlint_precompile target)
  kernlint_join_folders(${target})
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <deque> <functional> <map> <memory> <optional> <set> <span> <string>
    <unordered_map> <unordered_set> <variant> <vector> ${ARGN})
endfunction()
