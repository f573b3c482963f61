// One parse for several requests. It runs for all of them until it comes to a file for which they
// have different texts. There the process forks, and each text is read in a process of its own, one
// after the other. So all that they have in common is parsed once.
#pragma once

#include "analyzer/cpp/tree/protocol.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <span>

namespace clang {
class Preprocessor;
} // namespace clang

namespace kernlint::cpp {

class Forks {
public:
  /// By path, the text that each request has for it, if any.
  using Texts = std::map<std::string, std::vector<std::optional<std::string_view>>>;

  /// A process that parses for `seconds` without a fork is stopped.
  Forks(std::size_t requests, unsigned seconds);
  void watch(clang::Preprocessor& preprocessor, const Texts& texts);

  /// Leaves these requests with no answer. The process ends if it has no others.
  void drop(llvm::function_ref<bool(std::size_t)> is_dropped);

  /// The numbers of the requests that this process serves.
  std::span<const std::size_t> served() const { return served_; }
  bool has_forked() const { return has_forked_; }

private:
  class Callbacks;
  /// Returns in one process for each of the texts.
  std::optional<std::string_view> split(std::span<const std::optional<std::string_view>> texts);

  std::vector<std::size_t> served_;
  unsigned seconds_;
  bool has_forked_ = false;
};

} // namespace kernlint::cpp
