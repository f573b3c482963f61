# Puts the model headers of the C++ frameworks into the program, as `models/<framework>.inc`: one
# `{"name", "text"},` for each header.
foreach(framework cuda kokkos mobula support torch)
  file(GLOB headers CONFIGURE_DEPENDS "analyzer/frameworks/${framework}/model/*.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(entries "")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    cmake_path(GET header FILENAME name)
    string(APPEND entries "{\"${framework}-model/${name}\", R\"model(${text})model\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT "generated/models/${framework}.inc" CONTENT "@entries@" @ONLY)
endforeach()

# Likewise Numba's table of what it supports, as one string.
set(table "${PROJECT_SOURCE_DIR}/analyzer/frameworks/numba/numpy.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
file(READ "${table}" text)
file(CONFIGURE OUTPUT "generated/models/numba.inc" CONTENT "R\"table(@text@)table\"" @ONLY)
