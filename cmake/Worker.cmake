# `kernlint-clang`: the only target that includes Clang's headers or links its libraries.
llvm_map_components_to_libnames(llvm_libraries FrontendOpenMP FrontendDriver FrontendHLSL Option
                                WindowsDriver ProfileData TargetParser BitReader)

file(GLOB worker_sources CONFIGURE_DEPENDS analyzer/cpp/worker/*.cpp)
add_executable(kernlint-clang ${worker_sources}
               "${PROJECT_SOURCE_DIR}/analyzer/cpp/tree/protocol.cpp")
kernlint_join_folders(kernlint-clang)
target_include_directories(kernlint-clang PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(kernlint-clang PRIVATE ${clang_libraries} ${llvm_libraries} llvm_support
                                             kernlint_options Threads::Threads)
target_compile_definitions(kernlint-clang PRIVATE
  KERNLINT_CLANG_RESOURCES="${clang_resources}")
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(kernlint-clang PRIVATE -fno-rtti)
endif()
# Relocating Clang's tables would be a third of the time to start.
check_linker_flag(CXX -no-pie KERNLINT_NO_PIE)
if(KERNLINT_NO_PIE)
  target_link_options(kernlint-clang PRIVATE -no-pie)
endif()
