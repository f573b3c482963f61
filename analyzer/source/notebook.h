// A Jupyter notebook as one Python program: its code cells in order, with IPython's syntax hidden.
#pragma once

#include "analyzer/support/result.h"

#include <string_view>
#include <vector>

namespace kernlint {

struct Notebook {
  struct Cell {
    /// From 1, and cells of text count too.
    std::uint32_t number = 0;
    /// Its place in `program`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    /// The magic that takes the whole cell as something other than Python, such as `writefile`.
    std::string magic;
  };
  std::vector<Cell> cells;
  /// Plain Python. Between the cells it has lines that the user never wrote.
  std::string program;
  /// As long as `program`, with the magics in place.
  std::string written;
  /// Where the JSON spells each byte of `written`; 0 for the bytes between cells.
  std::vector<std::uint32_t> spelled_from;
  std::vector<std::uint32_t> spelled_to;

  /// The last one that starts at or before `offset`, or null.
  const Cell* cell_at(std::uint32_t offset) const;
};

/// Of a notebook for another language than Python, all cells are hidden.
Result<Notebook> read_notebook(std::string_view json);

} // namespace kernlint
