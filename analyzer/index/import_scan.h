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
  /// What it binds: one variable for each name, or one for the module. A call binds none.
  std::vector<std::string> variables;
  /// It is `import module as variable`.
  bool has_alias = false;
  bool is_star = false;
  /// Where it is in the file.
  std::uint32_t offset = 0;
};

/// Every import statement, at any depth, and every call that imports a module by a literal name.
std::vector<ImportReference> scan_imports(std::string_view text, const std::vector<Token>& tokens);

/// Each line with the word `import`, and the lines that a bracket or a backslash joins to it. It
/// takes a search of the bytes alone, which is many times quicker than finding the tokens.
std::string import_lines(std::string_view source);

} // namespace kernlint::python
