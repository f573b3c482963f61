// What the parses left out. A name that Clang does not know can erase a kernel with no trace in its
// tree, so the tokens are asked where kernels stand, and Clang's errors what else was lost.
#pragma once

#include "analyzer/cpp/tree/queries.h"
#include "analyzer/driver/report/outcome.h"

namespace kernlint::driver {

/// An error that one of `findings` explains is no gap.
Coverage coverage_of(const cpp::Unit& unit, std::set<Span> covered, std::set<Span> launches,
                     const std::vector<Finding>& findings, const std::set<std::string>& checked);
/// What `#if` has left out around the kernels and launches that no parse met.
std::set<Span> hiding_ranges(const std::vector<Coverage>& coverages,
                             const std::set<std::string>& checked);
Outcome account_for_gaps(const std::vector<Coverage>& coverages,
                         const std::set<std::string>& checked);

} // namespace kernlint::driver
