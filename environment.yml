# All that a build needs, for systems other than Debian. See docs/install.md.
name: kernlint
channels: [conda-forge, nodefaults]
dependencies:
  - python>=3.9
  - pip
  - c-compiler
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - nodejs  # for the tests and the VS Code extension
  - llvmdev=19.1
  - clangdev=19.1
  - cli11
  - yaml-cpp
  - tomlplusplus
  - jemalloc  # optional
  - zlib
  - zstd
  - gtest
  - gmock
