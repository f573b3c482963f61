// What a file imports, from its tokens: most files are never parsed.
#pragma once

#include "analyzer/python/syntax/tokens.h"

#include <string>

namespace kernlint::python {

struct ImportReference {
  /// The number of leading dots.
  int level = 0;
  std::string module;
  /// The names after `from module import`.
  std::vector<std::string> names;

  bool operator==(const ImportReference&) const = default;
};

/// Every import statement, at any depth, and every call that imports a module by a literal name.
std::vector<ImportReference> scan_imports(std::string_view text, const std::vector<Token>& tokens);

} // namespace kernlint::python
