# Builds the tree-sitter runtime and its Python grammar as the target `tree_sitter`.
#
# Debian's runtime is too old for this grammar, and the grammar's source distribution on PyPI lacks
# `scanner.c`, so both come from npm. With no npm, or no network, put the two archives that
# `npm pack` makes in KERNLINT_ARCHIVES.

function(kernlint_unpack name version checksum result)
  set(archive "${KERNLINT_ARCHIVES}/${name}-${version}.tgz")
  set(folder "${PROJECT_BINARY_DIR}/dependencies/${name}-${version}")
  set(${result} "${folder}/package" PARENT_SCOPE)
  if(EXISTS "${folder}/unpacked")
    return()
  endif()

  if(NOT EXISTS "${archive}")
    if(NOT KERNLINT_NPM)
      message(FATAL_ERROR "Install npm, or put ${name}-${version}.tgz in ${KERNLINT_ARCHIVES}")
    endif()
    message(STATUS "Fetching ${name} ${version} with npm")
    file(MAKE_DIRECTORY "${KERNLINT_ARCHIVES}")
    execute_process(
      COMMAND "${KERNLINT_NPM}" pack --loglevel=error "${name}@${version}"
      WORKING_DIRECTORY "${KERNLINT_ARCHIVES}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()

  file(SHA256 "${archive}" actual)
  if(NOT actual STREQUAL checksum)
    message(FATAL_ERROR "${archive} has the SHA-256 ${actual}, not ${checksum}; delete it and retry")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}")
  file(TOUCH "${folder}/unpacked")
endfunction()

kernlint_unpack(tree-sitter 0.25.1
  07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 runtime)
kernlint_unpack(tree-sitter-python 0.25.0
  63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096 grammar)

set(runtime "${runtime}/vendor/tree-sitter/lib")
add_library(tree_sitter STATIC
  "${runtime}/src/lib.c" "${grammar}/src/parser.c" "${grammar}/src/scanner.c")
target_include_directories(tree_sitter SYSTEM PUBLIC "${runtime}/include" PRIVATE "${runtime}/src")
target_compile_options(tree_sitter PRIVATE -w)
