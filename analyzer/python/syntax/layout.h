// Checks a file's indentation, and cuts it into top-level statements. Each is parsed alone, so a
// syntax error costs one statement.
#pragma once

#include "analyzer/python/syntax/tokens.h"

#include <optional>
#include <span>

namespace kernlint::python {

struct TopLevelStatement {
  /// With its decorators and its `else`, `except` and `finally` clauses.
  std::span<const Token> tokens;
  /// The first wrong indentation or unclosed bracket.
  std::optional<std::uint32_t> error;
};

struct Layout {
  std::vector<TopLevelStatement> statements;
  /// Where brackets and blocks first nest deeper than `max_nesting`.
  std::optional<std::uint32_t> too_deep;
};

/// The columns before the token at `first_token`, which is the first of its line.
std::uint32_t indentation(std::string_view text, std::uint32_t first_token);
Layout lay_out(std::string_view text, std::span<const Token> tokens);

} // namespace kernlint::python
