# Finds what the build needs, and names all that is missing at once. It gives the target
# `llvm_support`, and `has_clang`, `clang_libraries` and `clang_resources`.
set(missing)
macro(kernlint_require found package)
  if(NOT ${found})
    list(APPEND missing ${package})
  endif()
endmacro()

if(DEFINED ENV{CONDA_PREFIX})
  list(APPEND CMAKE_PREFIX_PATH "$ENV{CONDA_PREFIX}")
endif()

find_package(Threads REQUIRED)
find_package(CLI11 CONFIG QUIET)
kernlint_require(CLI11_FOUND libcli11-dev)
find_library(KERNLINT_YAML NAMES libyaml-cpp.a yaml-cpp)
find_path(KERNLINT_YAML_HEADERS yaml-cpp/yaml.h)
kernlint_require(KERNLINT_YAML_HEADERS libyaml-cpp-dev)
find_path(KERNLINT_TOML_HEADERS toml++/toml.h)
kernlint_require(KERNLINT_TOML_HEADERS libtomlplusplus-dev)
find_package(ZLIB QUIET)
kernlint_require(ZLIB_FOUND zlib1g-dev)
find_path(KERNLINT_ZSTD_HEADERS zstd.h)
kernlint_require(KERNLINT_ZSTD_HEADERS libzstd-dev)
# LLVM's own file fails where these two are missing.
if(ZLIB_FOUND AND KERNLINT_ZSTD_HEADERS)
  find_package(LLVM 19.1 CONFIG QUIET HINTS /usr/lib/llvm-19)
endif()
find_library(KERNLINT_LLVM_SUPPORT libLLVMSupport.a HINTS ${LLVM_LIBRARY_DIRS} /usr/lib/llvm-19/lib)
if(NOT KERNLINT_LLVM_SUPPORT OR (ZLIB_FOUND AND KERNLINT_ZSTD_HEADERS))
  kernlint_require(LLVM_FOUND llvm-19-dev)
endif()
if(KERNLINT_BUILD_TESTS)
  find_package(GTest CONFIG QUIET)
  kernlint_require(GTest_FOUND "libgtest-dev libgmock-dev")
endif()

# Clang's libraries are named one by one, since Debian's ClangConfig.cmake wants every Clang tool to
# be installed.
set(has_clang ${KERNLINT_CLANG})
set(clang_libraries)
set(clang_resources "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
foreach(part Frontend Driver Parse Serialization Sema APINotes Analysis ASTMatchers Edit AST Lex
             Basic Support)
  find_library(KERNLINT_CLANG_${part} libclang${part}.a HINTS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
  list(APPEND clang_libraries ${KERNLINT_CLANG_${part}})
  if(NOT KERNLINT_CLANG_${part} OR NOT EXISTS "${clang_resources}/include/stddef.h")
    set(has_clang OFF)
  endif()
endforeach()
if(KERNLINT_CLANG AND NOT KERNLINT_CLANG STREQUAL "AUTO")
  kernlint_require(has_clang libclang-19-dev)
endif()

if(missing)
  list(JOIN missing " " names)
  message(FATAL_ERROR
    "kernlint cannot be built without these packages. On Debian or Ubuntu, run:\n"
    "  sudo apt-get install ${names}\n"
    "Add libclang-19-dev to check C++ too. On other systems, build inside the conda environment of "
    "environment.yml.")
endif()
if(KERNLINT_CLANG AND NOT has_clang)
  message(WARNING "Clang's libraries (libclang-19-dev) are missing: this kernlint checks Python only.")
endif()

add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm_support INTERFACE LLVMSupport)

# Where there are archives of LLVM's compressors, the programs need no more than the C library.
foreach(pair "ZLIB::ZLIB;libz.a" "zstd::libzstd_shared;libzstd.a")
  list(POP_FRONT pair target archive)
  find_library(KERNLINT_${archive} ${archive})
  get_target_property(needed LLVMSupport INTERFACE_LINK_LIBRARIES)
  if(KERNLINT_${archive})
    string(REPLACE "${target}" "${KERNLINT_${archive}}" needed "${needed}")
    set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${needed}")
  endif()
endforeach()
