// Named assumptions: the guesses that drop a suspected fault.
//
// Most false alarms are cured by knowing more. Where only a guess will do, the guess is declared in
// this folder, in the header of its area, and the code that makes it calls `rely_on`:
//
//     if (is_relaxation(store) && rely_on(assumptions::relaxation_keeps_pivot, store.span))
//       continue;
//
// Call it last, once a fault is suspected, since `kernlint check --show-assumptions` lists each
// call. Every assumption has a test in which it applies, marked `assumed: NAME`.
#pragma once

#include "analyzer/source/source_file.h"

#include <set>
#include <span>

namespace kernlint {

struct Assumption {
  /// In lower case, with hyphens.
  std::string_view name;
  /// What is taken to hold, as one sentence.
  std::string_view statement;
  /// Why, with an example. In Markdown.
  std::string_view reason;
};

/// An assumption that dropped a suspected fault at `place`.
struct AppliedAssumption {
  Span place;
  const Assumption* assumption = nullptr;

  bool operator==(const AppliedAssumption&) const = default;
  auto operator<=>(const AppliedAssumption& other) const {
    return std::tie(place, assumption->name) <=> std::tie(other.place, other.assumption->name);
  }
};

/// Gathers the assumptions that its own thread applies while it is the innermost log.
class AssumptionLog {
public:
  AssumptionLog();
  AssumptionLog(const AssumptionLog&) = delete;
  AssumptionLog& operator=(const AssumptionLog&) = delete;
  ~AssumptionLog();

  std::set<AppliedAssumption> applied;

private:
  AssumptionLog* outer_;
};

/// Notes that the assumption drops a suspected fault at `place`. It always returns true, so that it
/// can end a condition.
bool rely_on(const Assumption& assumption, Span place);

/// How often this thread has called `rely_on`.
std::size_t assumptions_applied();

std::span<const Assumption* const> all_assumptions();
/// Null if there is none of that name.
const Assumption* find_assumption(std::string_view name);

} // namespace kernlint
