# `kernlint-clang`: the only target that includes Clang's headers or links its libraries. They are
# named one by one, since Debian's ClangConfig.cmake wants every Clang tool to be installed.
set(clang_libraries)
foreach(part Frontend Driver Parse Serialization Sema APINotes Analysis ASTMatchers Edit AST Lex
             Basic Support)
  find_library(KERNLINT_CLANG_${part} libclang${part}.a HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
  list(APPEND clang_libraries ${KERNLINT_CLANG_${part}})
endforeach()
llvm_map_components_to_libnames(llvm_libraries FrontendOpenMP FrontendDriver FrontendHLSL Option
                                WindowsDriver ProfileData TargetParser BitReader)

file(GLOB worker_sources CONFIGURE_DEPENDS analyzer/cpp/worker/*.cpp)
add_executable(kernlint-clang ${worker_sources} analyzer/cpp/tree/protocol.cpp)
target_include_directories(kernlint-clang PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(kernlint-clang PRIVATE ${clang_libraries} ${llvm_libraries} llvm_support
                                             kernlint_options Threads::Threads)
target_compile_definitions(kernlint-clang PRIVATE
  KERNLINT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(kernlint-clang PRIVATE -fno-rtti)
endif()
# Relocating Clang's tables would be a third of the time to start.
check_linker_flag(CXX -no-pie KERNLINT_NO_PIE)
if(KERNLINT_NO_PIE)
  target_link_options(kernlint-clang PRIVATE -no-pie)
endif()
