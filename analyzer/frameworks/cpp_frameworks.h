// The kernel frameworks that are written in C++.
#pragma once

#include "analyzer/cpp/evaluator/library.h"
#include "analyzer/cpp/project/tokens.h"

#include <span>

namespace kernlint {

struct CppFramework {
  struct Header {
    std::string_view name;
    std::string_view text;
  };
  /// Where the tokens show a kernel. If no parse has one there, it is listed as skipped.
  struct Sighting {
    std::string_view name;
    /// A token that its definition or its dispatch holds.
    std::string_view inside;
  };

  std::string_view name;
  /// A file uses the framework if one of its tokens starts with one of these words.
  std::string_view markers;
  /// A folder that holds one of these files is the framework's own. The models stand for it.
  std::string_view own_files;
  /// Whether Clang must read the file as CUDA.
  bool is_cuda;
  /// The C++ standard of a file whose flags and text do not tell.
  int standard;
  /// Standard headers, then models, that are read before each file.
  std::string_view prelude;
  std::span<const Header> models;
  /// The framework's headers: their names, separated by spaces, and the text that stands for each.
  std::span<const Header> stand_ins;
  std::vector<Sighting> (*find_kernels)(std::span<const cpp::Token>);
  void (*add_models)(cpp::Library&);
  /// The tokens that start a launch, separated by spaces. One that evaluation does not come to is
  /// listed as not understood.
  std::string_view launchers;
};

std::span<const CppFramework* const> cpp_frameworks();
/// The models of the standard library and of all frameworks.
const cpp::Library& all_cpp_models();

/// The definitions that start with `keyword`, such as `__global__`.
std::vector<CppFramework::Sighting> find_definitions(std::span<const cpp::Token> tokens,
                                                     std::string_view keyword);

} // namespace kernlint
