#pragma once

#include "analyzer/diagnostics/finding.h"

namespace kernlint {

/// The type that one evaluation inferred for a name. An editor shows it.
struct Hint {
  enum class Kind : std::uint8_t {
    /// Any variable.
    Use,
    /// An array, where a kernel gets it or assigns it.
    Binding,
    /// A kernel, at its definition or at a launch.
    Kernel,
  };
  Span name;
  Kind kind = Kind::Use;
  /// Such as `float32[bm, 128]`, or a kernel with its parameters.
  std::string type;
  /// Where a ref comes from, or where a kernel is launched.
  std::vector<Label> sources;
  /// As in `Finding`.
  Span root;

  auto operator<=>(const Hint&) const = default;
};

} // namespace kernlint
