# These need the lower layers alone, which keeps their build under the sanitizers short.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE foundation GTest::gtest_main)
kernlint_precompile(unit-tests <gtest/gtest.h>)

add_executable(inference-tests inference/reveal_test.cpp)
target_link_libraries(inference-tests PRIVATE analyzer GTest::gtest_main)
target_compile_definitions(inference-tests PRIVATE KERNLINT_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(dump-ast tools/dump_ast.cpp)
target_link_libraries(dump-ast PRIVATE analyzer)

add_executable(parsed-files EXCLUDE_FROM_ALL tools/parsed_files.cpp)
target_link_libraries(parsed-files PRIVATE analyzer)

# Only the preset `fuzz` can link it. In the others, it gives the linter its flags.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(fuzzer PRIVATE server)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
