// What rules need to write a fix. A fact says where a value is made or used, but not how it is
// spelled there, so a rule offers its fix only where the tokens are as it expects.
#pragma once

#include "analyzer/diagnostics/finding.h"

namespace kernlint::rules {

struct Piece {
  Span span;
  /// The number of brackets around it.
  std::uint32_t depth;
  bool is_name;

  std::string_view text() const { return span.text(); }
};

/// The tokens of some Python, without comments and without the text of strings.
std::vector<Piece> pieces_of(Span python);
/// Where the bracket opens that the last piece closes, or 0.
std::size_t last_opening(const std::vector<Piece>& pieces);
/// Replaces each `/` by `//`. Nothing if the expression may be a float for another reason.
std::optional<Fix> floor_division(Span expression);

inline Span start_of(Span span) { return {span.file, span.begin, span.begin}; }
inline Span end_of(Span span) { return {span.file, span.end, span.end}; }

/// "write `text`", in place of `span`.
Fix replacement(Span span, const std::string& text, bool is_safe);

} // namespace kernlint::rules
