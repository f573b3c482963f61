// What each top-level statement of a file defines and mentions, from its tokens.
#pragma once

#include "analyzer/index/import_scan.h"

namespace kernlint::python {

struct Outline {
  /// A `def` or a `class` with all that it holds, or any other statement at the top level.
  struct Statement {
    /// The globals that it may bind or change, except by an import.
    std::vector<std::string> defines;
    /// Dotted names such as `ops.scale`, which start with a global. Locals are not told apart from
    /// the globals that they hide.
    std::vector<std::string> mentions;
    /// The modules that it imports by a call, such as `import_module("ops")`.
    std::vector<std::string> loads;
  };

  std::vector<Statement> statements;
  /// In any scope.
  std::vector<ImportReference> imports;
  /// It has `kernel[grid](...)`, whatever `kernel` is.
  bool calls_subscript = false;
  /// Its brackets or its indentation are wrong, so the statements may be too.
  bool is_broken = false;
};

Outline outline_of(std::string_view text);

} // namespace kernlint::python
