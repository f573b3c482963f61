// tree-sitter-python misparses or rejects some valid Python. Rather than fix broken trees, we
// hand it a stand-in text of the same length from which those forms are gone. Names and literals
// are read from the real text at the same offsets.
//
// | in the source                          | in the stand-in  | tree-sitter would                |
// | comments, line breaks inside brackets  | spaces           | see a dedent                     |
// | a lone CR                              | LF               | see no line end                  |
// | literal text of strings                | `_`              | read `f"{x:=5}"` as a walrus     |
// | the `*` of `*x.shape` or `*[None] * 3` | a space          | bind it to `x`, or reject it     |
// | `type`, `print`, `exec`, `match` as names | capitalised   | read `type(x).f = 1` as an alias |
// | `float32` in `a: float32[:]`           | a number         | reject the slice                 |
// | `[T = int]` after a defined name       | spaces           | reject the default               |
#pragma once

#include "analyzer/python/syntax/tokens.h"

#include <optional>
#include <span>
#include <string>

namespace kernlint::python {

struct NormalizedSource {
  std::string text;
  /// Where each expression begins whose `*` was removed, in rising order.
  std::vector<std::uint32_t> starred;
};

NormalizedSource normalize(std::string_view text, std::span<const Token> tokens);

} // namespace kernlint::python
