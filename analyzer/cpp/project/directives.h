// What the preprocessor's directives in one file say, whatever `#if` they stand under.
#pragma once

#include "analyzer/cpp/project/tokens.h"

#include <span>

namespace kernlint::cpp {

struct Directives {
  std::vector<Token> includes;
  /// How many of them stand before all else in the file, apart from its guard.
  std::size_t leading = 0;
  /// A second `#include` of the file does nothing.
  bool is_guarded = false;
  /// The macro of its include guard, if it has one.
  std::string_view guard;
  /// The other names that it defines or undefines, and those that its conditions test.
  std::vector<std::string_view> defined;
  std::vector<std::string_view> tested;
};

Directives read_directives(std::span<const Token> tokens);
/// The tokens of the directive that starts at `first`, with its `#`.
std::span<const Token> directive_at(std::span<const Token> tokens, std::size_t first);

} // namespace kernlint::cpp
