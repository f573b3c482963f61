// A check of a few files in a large project needs the outlines of only the files around them: their
// visible callers, and what those and the checked files call. The search starts with the checked
// files, and reads the frontier of what it has until that holds nothing new.
#pragma once

#include "analyzer/index/call_graph.h"

namespace kernlint::python {

struct Frontier {
  /// Files with no outline that may lead a statement to a framework.
  std::set<std::string> called;
  /// By file, the names through which its importers can reach a checked file.
  std::map<std::string, std::set<std::string>> offered;
};

Frontier find_frontier(Project& project, const IndexedProject& indexed);

} // namespace kernlint::python
