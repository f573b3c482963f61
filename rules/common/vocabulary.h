// The words in which the shared rules speak to the users of one framework.
#pragma once

#include <cstdint>
#include <string_view>

namespace kernlint::rules {

struct Vocabulary {
  /// How an element is written: `a[i][j]`, `a[i, j]` or `a(i, j)`.
  enum class Subscripts : std::uint8_t { Nested, Commas, Call };

  /// What it calls a block of the grid.
  std::string_view block = "block";
  Subscripts subscripts = Subscripts::Commas;
  /// Its users choose the size of a block.
  bool has_block_size = true;
};

} // namespace kernlint::rules
