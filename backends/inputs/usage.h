// What a kernel does with the values of its inputs.
#pragma once

#include "analyzer/ir/kernel.h"
#include "backends/line.h"

namespace kernlint::backends {

/// A bit for each input. Those past the 62nd share one.
using Sources = std::uint64_t;

inline Sources source_for(std::size_t input) {
  return Sources{1} << std::min<std::size_t>(input, 62);
}

/// For a variable on the device, which is no input, and which the kernel only reads.
constexpr Sources set_by_host = Sources{1} << 63U;

struct Usage {
  /// They reach a subscript.
  Sources indices = 0;
  /// They reach the start, and the stop, of a loop or a slice.
  Sources starts = 0;
  Sources stops = 0;
  /// By line: what the subscripts depend on, what the subscripts of stores do, and what decides
  /// whether the line runs.
  std::map<Line, Sources> accesses;
  std::map<Line, Sources> stores;
  std::map<Line, Sources> guards;
  /// The names of the variables that `set_by_host` stands for.
  std::set<std::string> globals;

  /// Such as the row offsets of a sparse matrix.
  Sources offsets() const { return starts & stops; }
};

/// From the kernel IR, whose buffers and arguments have the names of the inputs.
Usage usage_in(const ir::Kernel& kernel);

} // namespace kernlint::backends
