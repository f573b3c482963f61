// What each top-level statement of a file defines and mentions, from its tokens.
#pragma once

#include "analyzer/index/import_scan.h"

namespace kernlint::python {

struct Outline {
  /// A method, or a top-level statement without its methods.
  struct Part {
    enum class Kind : std::uint8_t { Function, Class, Method, Other };
    Kind kind = Kind::Other;
    /// Of a method.
    std::string name;
    /// Dotted names such as `ops.scale`, which start with a global. Locals are not told apart from
    /// the globals that they hide.
    std::vector<std::string> mentions;
    /// The hashes of the names that follow a dot.
    std::vector<std::uint32_t> attributes;
    /// It has `kernel[grid](...)`, whatever `kernel` is.
    bool calls_subscript = false;

    bool has_attribute(std::string_view attribute) const;
  };

  /// A `def` or a `class` with all that it holds, or any other statement at the top level.
  struct Statement : Part {
    /// The globals that it may bind or change, except by an import.
    std::vector<std::string> defines;
    std::vector<Part> methods;
    /// The modules that it imports by a call, such as `import_module("ops")`.
    std::vector<std::string> loads;
  };

  std::vector<Statement> statements;
  /// In any scope.
  std::vector<ImportReference> imports;
  /// One of its parts does.
  bool calls_subscript = false;
  /// Its brackets or its indentation are wrong, so the statements may be too.
  bool is_broken = false;
};

Outline outline_of(std::string_view text, const std::vector<Token>& tokens,
                   std::vector<ImportReference> imports);

} // namespace kernlint::python
