// What `kernlint` and `kernlint-clang` say to each other: a batch of requests on the worker's
// standard input, and a tree for each on its standard output. Both come from one build, so the
// bytes are private.
#pragma once

#include "analyzer/cpp/tree/tree.h"

#include <string_view>
#include <tuple>

namespace kernlint::cpp {

/// The classes of this namespace stand for the types of a missing library.
inline constexpr std::string_view opaque_namespace = "kernlint_opaque";

struct Request {
  struct File {
    std::string path;
    /// The worker's copy is followed by a zero, as Clang needs it to be.
    std::string_view text;
  };
  /// A header that is read ahead of the file: see `project/preamble.h`.
  struct Step {
    std::string directive;
    /// Another request has the same steps up to this one, and checks what the header defines.
    bool is_borrowed = false;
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
  std::vector<Step> preamble;
  /// It gets no answer if its preamble has an error that no missing header may explain.
  bool needs_clean_preamble = false;

  /// Requests can be in one batch if these are equal, and each has a preamble.
  auto settings() const { return std::tie(standard, has_launch_syntax, flags, prelude); }
};

struct Batch {
  std::vector<Request> requests;
  /// For each request.
  unsigned seconds = 0;
};

struct Answer {
  /// Its position in the batch.
  std::uint32_t request = 0;
  Tree tree;
};

std::string encode(const Batch& batch);
std::string encode(const Answer& answer);
/// Each takes one message from the start of `bytes`, and gives false if there is no whole one. The
/// texts of a batch point into the bytes.
bool decode(std::string_view& bytes, Batch& batch);
bool decode(std::string_view& bytes, Answer& answer);

} // namespace kernlint::cpp
