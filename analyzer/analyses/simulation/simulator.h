// The search for faults by running threads.
//
// An analysis says which threads it wants run, and reads suspects out of the log. A suspect becomes
// a fault only if it shows again at each of several probes (`probes.h`), since callers may keep
// their sizes to a contract that is out of sight.
#pragma once

#include "analyzer/analyses/simulation/plan.h"
#include "analyzer/analyses/simulation/witness.h"
#include "analyzer/analyses/tiles/elements.h"
#include "analyzer/assumptions/assumption.h"

#include <any>

namespace kernlint::analyses {

struct Run {
  const Summary& summary;
  Probe probe;
  Plan plan;
  Log log;
};

/// A fault at one probe.
struct Suspect {
  /// These tell whether another probe shows the same. An assumption is said to apply at `first`.
  ir::OpId first;
  ir::OpId second;
  /// Suspects of one group are one mistake.
  std::int64_t group;
  std::any fault;
  /// The inputs that the witness should name.
  Symbols inputs;
  /// It is no fault if this holds. May be null.
  const Assumption* dropped_by = nullptr;
  /// Of one group, the suspect with the lowest rank is reported.
  int rank = 0;
  /// Its two threads differ along the third axis of the block.
  bool needs_depth = false;

  bool is_like(const Suspect& other) const {
    return first == other.first && second == other.second;
  }
};
using Suspects = std::vector<Suspect>;

struct Search {
  llvm::function_ref<void(const Run&, Suspects&)> find_suspects;
  /// Adds threads and iterations to those at the edges of the launch, or takes all threads away if
  /// none can have a fault. May be null.
  llvm::function_ref<void(Probe::Kind, const Probe&, Plan&)> extend_plan;
  /// The accesses that the log must have. Null for all.
  AccessFilter is_watched;
  /// The fault is one of two threads. It must show in the smallest block that runs both accesses,
  /// and also at round sizes, since two indices may meet by chance. The runs then compute the
  /// stored values too.
  bool is_pairwise = false;
};

class Simulator {
public:
  Simulator(const ir::Kernel& kernel, SizeTable& sizes);
  Simulator(std::unique_ptr<ElementKernel> elements, SizeTable& sizes);

  const Summary& summary() const { return summary_; }
  const Prober& prober() const { return prober_; }
  /// Null unless the kernel has tiles.
  const ElementKernel* elements() const { return elements_.get(); }

  /// One fault for each mistake. A `Fault` has a member `sizing`, which this fills in.
  template <typename Fault>
  std::vector<Fault> find(const Search& search) {
    std::vector<Fault> faults;
    for (auto& [suspect, sizing] : confirmed_suspects(search))
      faults.emplace_back(std::any_cast<Fault>(std::move(suspect.fault))).sizing =
          std::move(sizing);
    return faults;
  }
  /// One run, with the threads that `search` plans. Null if the launch is empty at those sizes, or
  /// if the kernel asserts against them.
  const Run* run_at(Probe::Kind kind, const Search& search);

private:
  void confirm_in_smallest_block(Suspects& suspects, const Search& search);
  const Assumption* assumption_against(const Suspect& suspect, const Search& search) const;
  void add_confirmed(const Search& search, std::vector<std::pair<Suspect, Sizing>>& found);
  std::vector<std::pair<Suspect, Sizing>> confirmed_suspects(const Search& search);

  std::unique_ptr<ElementKernel> elements_;
  Structure structure_;
  Summary summary_;
  Prober prober_;
  /// The case that the probes keep to just now, or null.
  const Case* case_ = nullptr;
  /// Equal plans share a run.
  std::multimap<Probe::Kind, Run> runs_;
};

// witness.cpp

Instance instance_of(const Run& run, std::size_t thread);
AccessEvent event_of(const Run& run, const Touch& touch);
Sizing sizing_of(const Run& run, const Symbols& inputs);

} // namespace kernlint::analyses
