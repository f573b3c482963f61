#include "analyzer/analyses/ranges/overflow.h"

#include "analyzer/analyses/bounds/reach.h"
#include "analyzer/analyses/simulation/simulator.h"

namespace kernlint::analyses {
namespace {

/// Whether the program itself gives all the sizes that the index depends on.
bool is_fixed(const Summary& summary, const Summary::Access& access) {
  return access.index && std::ranges::all_of(*access.index, [&](Size index) {
           const Reach reach = reach_of(summary, access, index);
           return !reach.is_opaque && reach.direct.empty() && reach.limits.empty();
         });
}

void find_suspects(const Run& run, Suspects& suspects) {
  const ir::Body& body = run.summary.kernel.body;
  std::set<ir::OpId> seen;
  for (const Touch& touch : run.log.touches) {
    const auto* index =
        llvm::find_if(touch.index, [](const Scalar& one) { return one.has(Scalar::Overflowed); });
    if (index == touch.index.end() || !touch.guard.is_known() || !seen.insert(touch.op).second)
      continue;
    const ir::OpId origin = index->origin;
    suspects.push_back({origin, origin, static_cast<std::int64_t>(origin),
                        Overflow{{},
                                 event_of(run, touch),
                                 body[origin].span,
                                 body[origin].type,
                                 run.log.overflows.at(origin)}});
  }
}

} // namespace

std::vector<Overflow> find_overflows(KernelAnalysis& analysis) {
  Simulator* simulator = analysis.simulator();
  if (!simulator)
    return {};
  const Summary& summary = simulator->summary();
  const bool has_fixed_index =
      std::ranges::any_of(summary.accesses, [&](const Summary::Access& one) {
        return !summary.index_symbols(one).empty() && is_fixed(summary, one);
      });
  if (!has_fixed_index)
    return {};
  std::set<ir::OpId> fixed;
  for (const Summary::Access& access : summary.accesses) {
    if (is_fixed(summary, access))
      fixed.insert(access.op);
  }
  const auto is_watched = [&](ir::OpId op) { return fixed.contains(op); };
  return simulator->find<Overflow>({find_suspects, nullptr, is_watched});
}

} // namespace kernlint::analyses
