# Installs the headers of the standard C++ library, and those of the C library that it and usual
# POSIX code reach, in `${shared}/standard`. `kernlint-clang` reads them where a machine has none.
set(probe "${PROJECT_BINARY_DIR}/standard_headers.cpp")
set(text "#include <bits/stdc++.h>\n")
foreach(name complex ctype dirent dlfcn errno fcntl fenv getopt glob inttypes malloc math memory
             pthread sched semaphore signal stdlib string strings sys/mman sys/resource sys/socket
             sys/stat sys/time sys/types sys/wait arpa/inet netinet/in unistd)
  string(APPEND text "#include <${name}.h>\n")
endforeach()
file(WRITE "${probe}" "${text}")
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -std=gnu++20 -M "${probe}"
                OUTPUT_VARIABLE reached COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "/[^ \n\\\\]+" reached "${reached}")

foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  file(REAL_PATH "${folder}" folder)
  if(folder MATCHES "/c\\+\\+/")
    install(DIRECTORY "${folder}/" DESTINATION "${shared}/standard/c++"
            REGEX "/(experimental|parallel|pb_ds|tr2)$" EXCLUDE)
    continue()
  endif()
  # The compiler's own headers give way to Clang's.
  if(folder MATCHES "/(clang|gcc)/")
    continue()
  endif()
  foreach(header IN LISTS reached)
    cmake_path(NORMAL_PATH header)
    cmake_path(IS_PREFIX folder "${header}" is_inside)
    if(is_inside AND NOT header MATCHES "/(c\\+\\+|clang|gcc)/" AND NOT header IN_LIST taken)
      list(APPEND taken "${header}")
      cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
      file(REAL_PATH "${header}" header)
      install(FILES "${header}" DESTINATION "${shared}/standard/c" RENAME "${name}")
    endif()
  endforeach()
endforeach()
