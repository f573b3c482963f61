// IPython's additions to Python: `%magic`, `%%magic`, `!command`, `help?` and pasted prompts.
#pragma once

#include <string>
#include <string_view>

namespace kernlint {

struct Magics {
  /// The cell as plain Python, with each byte that stays in its place. What `%time` and `%timeit`
  /// run stays.
  std::string python;
  /// The magic that takes the whole cell as something other than Python.
  std::string cell_magic;
  /// A magic such as `%run` may bind any name.
  bool defines_names = false;
  bool is_indented = false;
};

Magics hide_magics(std::string_view cell);

} // namespace kernlint
