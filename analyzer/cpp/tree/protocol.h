// What `kernlint` and `kernlint-clang` say to each other: one request on the worker's standard
// input, and one tree on its standard output. Both come from one build, so the bytes are private.
#pragma once

#include "analyzer/cpp/tree/tree.h"

#include <string_view>

namespace kernlint::cpp {

/// The classes of this namespace stand for the types of a missing library.
inline constexpr std::string_view opaque_namespace = "kernlint_opaque";

struct Request {
  struct File {
    std::string path;
    std::string text;
  };
  /// The file to parse.
  std::string path;
  /// Such as `c++20`.
  std::string standard;
  /// Whether `<<<>>>` is syntax.
  bool has_launch_syntax = false;
  /// Include paths and macros, as Clang spells them.
  std::vector<std::string> flags;
  /// Texts that stand for those on disk.
  std::vector<File> sources;
  /// Headers by relative name. They come first on the include path.
  std::vector<File> models;
  /// The same for those that are made for this file alone. The prelude names none of them.
  std::vector<File> generated;
  /// What is read before the file. It is precompiled.
  std::string prelude;
  /// Where precompiled headers are kept. With none, the prelude is read each time.
  std::string cache;
  /// Directives that are read after the file.
  std::string appendix;
  /// Functions to instantiate after the file, such as `scale<float>`.
  std::vector<std::string> instantiations;
  /// Whether `Function::spelling` is wanted, and, with launch syntax, `Tree::listing`.
  bool with_listing = false;
};

std::string encode(const Request& request);
std::string encode(const Tree& tree);
/// False if the bytes are not one whole message.
bool decode(std::string_view bytes, Request& request);
bool decode(std::string_view bytes, Tree& tree);

} // namespace kernlint::cpp
