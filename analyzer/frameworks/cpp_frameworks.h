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
    /// It is listed only where `#if` leaves it out.
    bool may_be_helper = false;
  };

  std::string_view name;
  /// A file uses the framework if one of its tokens starts with one of these words.
  std::string_view markers;
  /// A folder that holds one of these files is the framework's own. The models stand for it.
  std::string_view own_files;
  /// The same for a whole tree of folders. Each path starts with the name of its top.
  std::string_view own_trees;
  /// Whether Clang must read the file as CUDA.
  bool is_cuda;
  /// The C++ standard of a file whose flags and text do not tell.
  int standard;
  /// Standard headers, then models, that are read before each file.
  std::string_view prelude;
  std::span<const Header> models;
  /// The framework's headers: their names, separated by spaces, and the text that stands for each.
  /// A name such as `ATen/` is for all headers in that folder.
  std::span<const Header> stand_ins;
  /// Null for a library that has no kernels of its own. Such a one alone is no reason for a parse.
  std::vector<Sighting> (*find_kernels)(std::span<const cpp::Token>);
  void (*add_models)(cpp::Library&);
  /// The tokens that start a launch, separated by spaces. One that evaluation does not come to is
  /// listed as not understood.
  std::string_view launchers;
  /// The framework whose models its own need, if any.
  const CppFramework* base = nullptr;
  /// Its namespaces. A name that the models lack is an error in a closed one, since it may be a
  /// barrier or a dispatch. In an open one it is opaque: see `cpp/project/opaque.h`.
  std::string_view closed_namespaces;
  std::string_view open_namespaces;
};

std::span<const CppFramework* const> cpp_frameworks();
/// The models of the standard library and of all frameworks.
const cpp::Library& all_cpp_models();

/// The declarations that start with `keyword`. `Sighting::inside` is the `;` or `{` that ends each.
std::vector<CppFramework::Sighting> find_declarations(std::span<const cpp::Token> tokens,
                                                      std::string_view keyword);
/// The definitions that start with `keyword`, such as `__global__`.
std::vector<CppFramework::Sighting> find_definitions(std::span<const cpp::Token> tokens,
                                                     std::string_view keyword);

} // namespace kernlint
