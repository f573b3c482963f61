// A scan of Python's tokens that never fails. The parser reads them, and so does the index, which
// finds imports and calls without parsing.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace kernlint::python {

inline constexpr std::uint32_t max_nesting = 1000;

struct Token {
  enum class Kind : std::uint8_t {
    Name,
    Number,
    /// A string's prefix and opening quotes.
    StringStart,
    /// Literal text in a string or in a format specification.
    StringText,
    StringEnd,
    /// A bracket (the braces of an f-string too) or an operator.
    Punctuation,
    /// The end of a logical line.
    Newline,
    /// Where a bracket or string turned out never to close; its place is that of the opening.
    Unclosed,
  };
  Kind kind;
  std::uint32_t begin;
  std::uint32_t end;
  /// The number of brackets around it.
  std::uint32_t depth;
};

/// Ends in a `Newline` unless it is empty. Comments and blank lines leave no token.
/// No bracket or string stays open past one of the offsets `stops`, which are sorted.
std::vector<Token> tokenize(std::string_view text, std::span<const std::uint32_t> stops = {});

inline std::string_view text_of(const Token& token, std::string_view text) {
  return text.substr(token.begin, token.end - token.begin);
}

/// The reserved words other than `True`, `False` and `None`.
inline constexpr std::string_view python_keywords =
    "and as assert async await break class continue def del elif else except finally for from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield";

bool is_keyword(std::string_view word);

} // namespace kernlint::python
