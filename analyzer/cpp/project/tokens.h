// C++ as a flat list of tokens, with no preprocessor. That is enough to tell which files are worth
// a parse, what they include, and where kernels stand that a parse ought to find.
#pragma once

#include "analyzer/source/source_file.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace kernlint::cpp {

struct Token {
  enum class Kind : std::uint8_t {
    Name,
    /// One character of punctuation, or `<<<`.
    Symbol,
    /// The name in `#include "name"`, and in `#include <name>`.
    QuotedInclude,
    AngledInclude,
  };
  Kind kind;
  bool is_in_directive;
  std::string_view text;
  /// It is the `#` with which a directive starts.
  bool starts_directive = false;
};

/// Comments, strings and numbers are left out. The tokens point into `text`.
std::vector<Token> tokenize(std::string_view text,
                            std::vector<std::string_view>* comments = nullptr);
/// The place of a token that points into the file's text.
Span span_of(const SourceFile& file, std::string_view token);
/// Where `word` starts for the `count`th time in `code`, counting from 0, or else the last
/// character.
Span find_word(Span code, std::string_view word, std::size_t count);
/// Whether one of the space-separated `names` is a token of `text`.
bool has_name(std::string_view text, std::string_view names);

} // namespace kernlint::cpp
