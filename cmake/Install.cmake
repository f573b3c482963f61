# The installed tree can be moved: the programs stand side by side in `bin`, and find the headers in
# `../share/kernlint`. A wheel has the same layout within its environment.
if(SKBUILD)
  set(programs "${SKBUILD_SCRIPTS_DIR}")
  set(shared "${SKBUILD_DATA_DIR}/share/kernlint")
else()
  set(programs bin)
  set(shared share/kernlint)
endif()

install(TARGETS kernlint DESTINATION "${programs}")
install(FILES kernlint.schema.json DESTINATION "${shared}")
# In a conda environment, the C++ runtime and yaml-cpp are shared libraries.
if(DEFINED ENV{CONDA_PREFIX})
  set_target_properties(kernlint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
if(NOT has_clang)
  return()
endif()

install(TARGETS kernlint-clang DESTINATION "${programs}")
if(DEFINED ENV{CONDA_PREFIX})
  set_target_properties(kernlint-clang PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
file(REAL_PATH "${clang_resources}/include" resource_headers)
install(DIRECTORY "${resource_headers}/" DESTINATION "${shared}/clang/include")
if(KERNLINT_BUNDLE_HEADERS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(cmake/StandardHeaders.cmake)
endif()
