// Reading faults out of the log of one run.
#pragma once

#include "analyzer/analyses/faults.h"
#include "analyzer/analyses/simulation/plan.h"

namespace kernlint::analyses {

struct Run {
  const Summary& summary;
  Probe probe;
  Plan plan;
  Log log;
};

/// A fault at one probe.
struct Suspect {
  using Fault = std::variant<Race, Overrun, Overshoot, Overflow, Divergence, MaskMismatch>;
  /// With the kind of fault, these tell whether another probe shows the same.
  ir::OpId first;
  ir::OpId second;
  /// Suspects of one kind and one group are one mistake.
  std::int64_t group;
  Fault fault;
  /// The inputs that the witness should name.
  Symbols inputs;

  bool is_like(const Suspect& other) const {
    return first == other.first && second == other.second && fault.index() == other.fault.index();
  }
};
using Suspects = std::vector<Suspect>;

// witnesses.cpp
Instance instance_of(const Run& run, std::size_t thread);
Visit visit_of(const Run& run, const Touch& touch);
Setting setting_of(const Run& run, const Symbols& inputs);

// races.cpp, overruns.cpp, barriers.cpp
void find_races(const Run& run, Suspects& suspects);
void find_overruns(const Run& run, std::span<const LooseGuard> guards, Suspects& suspects);
void find_divergence(const Run& run, Suspects& suspects);
void find_mask_mismatches(const Run& run, Suspects& suspects);

} // namespace kernlint::analyses
