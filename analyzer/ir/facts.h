// What the code does, as frameworks record it and rules judge it. Each framework declares its own
// kinds of fact, as plain structs; this file holds what they share.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/diagnostics/hint.h"
#include "analyzer/ir/interest.h"
#include "analyzer/ir/kernel.h"
#include "analyzer/support/result.h"

#include <any>
#include <map>
#include <memory>
#include <set>

namespace kernlint::ir {

/// One place in the program, reached by one chain of calls.
///
/// Unknown flags may lead there in several ways, and each way gives a case. Two flags may be tied
/// in ways that we cannot see, so one failing case proves nothing. A fault is proved when every
/// case fails, or every case that one value of a free parameter leads to.
struct Site {
  struct Selector {
    /// Such as "`bias` is `None`".
    std::string description;
    Span parameter;
    std::vector<std::size_t> cases;
  };
  /// Facts of one type.
  std::vector<std::any> cases;
  /// The cases cover every path that counts. Otherwise only a selector can prove a fault.
  bool is_certain = false;
  std::vector<Selector> selectors;
  /// It stands under `pytest.raises` or its kin.
  bool failure_expected = false;
  /// Labels for any finding here, such as the call that gave a function its argument types.
  std::vector<Label> context;
  /// The outermost function that was running as a root, if any.
  Span root;
  /// If the fault exists only in some releases of a package whose version is not known: which
  /// releases, and how to give the version. Its finding is then a note.
  std::string_view only_in_releases;
};

/// A fact by which Python asks for a C++ file to be checked, or one instance of a template in it.
struct Demand {
  std::string path;
  /// Such as `mobula::scale_kernel<float>`, or empty for the file as such.
  std::string instance;
  /// The load or the call.
  Span span;
  /// Such as "`T` is `float32`".
  std::string description;
  /// For each parameter: its value, or the number of its elements. The other language has its own
  /// symbols, so these are polynomials over positions in `symbols`.
  std::vector<std::optional<Terms>> sizes;
  std::vector<std::string> symbols;
  auto operator<=>(const Demand&) const = default;
};

/// All that was learned from one file and from what it calls.
struct Facts {
  /// Owns the symbols in the rest.
  std::unique_ptr<SizeTable> sizes = std::make_unique<SizeTable>();
  /// Owns the names in the rest that no source file spells.
  std::set<std::string, std::less<>> strings;
  std::vector<Site> sites;
  std::vector<Kernel> kernels;
  /// Those that no `Kernel` tells of.
  std::vector<Gap> gaps;
  /// The functions whose evaluation ran out of steps. An empty span is a file's top level.
  std::vector<Span> exhausted;
  /// The lines of the configuration that do not fit this file's code, and why.
  std::vector<Failure> misconfigured;
  std::set<ProjectFact> project_facts;
  /// Of the files that `Interest` watches.
  std::vector<Hint> hints;
  std::map<Span, RootRun> root_runs;
};

} // namespace kernlint::ir
