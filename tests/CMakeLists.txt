file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE analyzer GTest::gtest_main)
target_compile_definitions(unit-tests PRIVATE KERNLINT_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
kernlint_precompile(unit-tests <gtest/gtest.h>)

add_executable(dump-ast tools/dump_ast.cpp)
target_link_libraries(dump-ast PRIVATE analyzer)
