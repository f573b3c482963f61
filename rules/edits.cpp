#include "rules/edits.h"

#include "analyzer/python/syntax/tokens.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::rules {

std::vector<Piece> pieces_of(Span python) {
  using Kind = python::Token::Kind;
  std::vector<Piece> pieces;
  for (const python::Token& token : python::tokenize(python.text())) {
    if (token.kind != Kind::Newline && token.kind != Kind::StringText)
      pieces.push_back(
          {python.part(token.begin, token.end), token.depth, token.kind == Kind::Name});
  }
  return pieces;
}

std::size_t last_opening(const std::vector<Piece>& pieces) {
  int open = 0;
  for (std::size_t i = pieces.size(); i-- > 0;) {
    open += is_one_of(pieces[i].text(), ") ] }")   ? 1
            : is_one_of(pieces[i].text(), "( [ {") ? -1
                                                   : 0;
    if (open == 0)
      return i + 1 == pieces.size() ? 0 : i;
  }
  return 0;
}

std::optional<Fix> floor_division(Span expression) {
  Fix fix{"divide with `//`"};
  const std::vector<Piece> pieces = pieces_of(expression);
  for (const Piece& piece : pieces) {
    if (piece.text() == "/")
      fix.edits.push_back({piece.span, "//"});
    else if (piece.text().size() > 1 && piece.text().find('.') != std::string_view::npos)
      return std::nullopt;
  }
  // In `np.ceil(n / 2)` it is the call that makes the float.
  const bool is_divided = std::ranges::any_of(
      pieces, [](const Piece& piece) { return piece.text() == "/" && piece.depth == 0; });
  return is_divided ? std::optional(fix) : std::nullopt;
}

Fix replacement(Span span, const std::string& text, bool is_safe) {
  return {concat("write `", text, '`'), is_safe, {{span, text}}};
}

} // namespace kernlint::rules
