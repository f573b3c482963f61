// The analyses: what can be learned from the kernel IR and one launch.
//
// A rule asks a `KernelAnalysis` for the results of an analysis, which is a function such as
// `find_races`. Nothing is computed until some rule asks for it, and nothing twice:
//
//     for (const Race& race : analysis.results<find_races>())
//
// The analyses build on three shared layers, each in its folder:
//
// - `tiles` gives the addresses and masks of a kernel with tiles, and spells its accesses out
//   element by element, so that the other layers need not know tiles.
// - `symbolic` gives each access an index and guards, as polynomials. `solver` answers queries
//   about them. Those answers prove safety, or point to threads that are worth running.
// - `simulation` runs single threads at concrete sizes. A race, an overrun or a divergent
//   barrier is reported only if it was seen there.
#pragma once

#include "analyzer/assumptions/assumption.h"
#include "analyzer/ir/facts.h"

#include <any>
#include <map>
#include <memory>

namespace kernlint::analyses {

class Simulator;
class TileValues;
struct Structure;
struct Summary;
struct TileFlow;

/// What the analyses of all kernels of one file share.
struct FileAnalysis {
  FileAnalysis(std::span<const ir::Kernel> all, SizeTable& table)
      : kernels(all), sizes(table), first_own_atom(table.next_atom()) {}

  std::span<const ir::Kernel> kernels;
  SizeTable& sizes;
  /// Any atom before this one was computed by the user's code.
  AtomId first_own_atom;
  /// What holds of a body whatever its launch.
  std::map<const ir::Body*, std::shared_ptr<const TileFlow>> flows;
};

class KernelAnalysis {
public:
  /// Without `may_simulate`, the analyses that run threads find nothing.
  KernelAnalysis(const ir::Kernel& of, FileAnalysis& in_file, bool may_simulate = true);
  KernelAnalysis(const KernelAnalysis&) = delete;
  KernelAnalysis& operator=(const KernelAnalysis&) = delete;
  ~KernelAnalysis();

  template <auto analysis>
  const auto& results() {
    using Results = decltype(analysis(*this));
    static const char key = 0;
    std::any& known = results_[&key];
    if (!known.has_value())
      known = analysis(*this);
    return *std::any_cast<Results>(&known);
  }

  /// Null unless the kernel has tiles.
  TileValues* tiles();
  /// Null if there are no threads to run, or if the launch's values prove nothing.
  Simulator* simulator();
  /// Null if the kernel has tiles, or if the launch's values prove nothing. A kernel that runs in
  /// one thread has one too.
  const Summary* summary();
  /// Whether threads were run, and the index of one of their accesses is not known. A kernel with
  /// tiles is taken to have such an index if it has a launch and is not doubtful.
  bool has_unknown_index();

  const ir::Kernel& kernel;
  FileAnalysis& file;

private:
  const bool may_simulate_;
  bool has_sought_simulator_ = false;
  std::unique_ptr<TileValues> tiles_;
  std::unique_ptr<Simulator> simulator_;
  /// Only where there is no simulator, which has its own.
  std::unique_ptr<Structure> structure_;
  std::unique_ptr<Summary> summary_;
  std::map<const void*, std::any> results_;
};

} // namespace kernlint::analyses
