# Links jemalloc where it is installed, which saves about a seventh of the time of a large check.
# The sanitizers bring an allocator of their own.
option(KERNLINT_JEMALLOC "Use jemalloc if it is installed" ON)
find_library(KERNLINT_JEMALLOC_LIBRARY NAMES libjemalloc_pic.a jemalloc)
if(KERNLINT_JEMALLOC AND KERNLINT_JEMALLOC_LIBRARY AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize")
  target_link_libraries(kernlint PRIVATE "${KERNLINT_JEMALLOC_LIBRARY}")
endif()
