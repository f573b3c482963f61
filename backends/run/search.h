// Looking for other inputs, as valid as those at hand, with which a fault does not show.
#pragma once

#include "backends/run/excuses.h"

namespace kernlint::backends {

struct Search {
  const Scenario& scenario;
  const Trial& trial;
  const Observation& seen;
  const Fault& fault;
  TryOut try_out;

  std::string names(Sources sources) const { return quoted_list(scenario.names_of(sources)); }
  /// Such as "`n`" or "the size of `x`".
  std::string name_of(AtomId symbol) const;
  /// The input that the fault names, or null.
  const ir::Input* faulty_input() const;
  /// What the accesses on the fault's lines depend on, and what decides whether those lines run.
  Sources steering() const;
  Sources guards() const;
  /// Of the inputs that steer the fault, the integers that nothing fixes.
  Sources open_sizes() const;
  /// Of those, on a GPU, the ones that no array's length and no extent of the grid follows.
  Sources unrelated_sizes() const;

  /// The trial with these values, and the other sizes moved as far as the assumptions need.
  std::optional<Trial> with(const analyses::Values& values) const;
  /// The same fault in another run, or null.
  const Fault* twin_in(const Observation& other) const;
  bool shows_it(const Observation& other) const { return twin_in(other) || !other.refusal.empty(); }
  /// Whether the run comes to the fault's line and gets past it.
  bool avoids_it(const Trial& other) const;
  /// Whether the run does some work, and has no fault at all.
  bool is_clean(const Trial& other) const;
};

bool depends(Size size, AtomId symbol);

// overrun_excuses.cpp

Excuse excuse_overrun(const Search& search);

// launch_excuses.cpp

/// The kernel may need round sizes, or other blocks or another grid than those that were guessed.
Excuse with_other_launch(const Search& search);

} // namespace kernlint::backends
