// A read of unwritten memory is a fault only if what it finds there matters. So the harness is run
// again with other bytes at that place: see `runtime/kernlint/watch/unwritten.cpp`.
#include "backends/run/exploration.h"

namespace kernlint::backends {

Observation observe_with_poison(const Run& run, Observer observe) {
  constexpr std::size_t max_places = 6;
  Observation seen = observe(run);
  if (seen.unwritten.empty() || !seen.faults.empty() || !seen.refusal.empty() ||
      !seen.trouble.empty())
    return seen;
  const auto differs = [&](std::int64_t place, int byte, const Line& site) {
    Run other = run;
    other.environment.push_back(concat("KERNLINT_POISON=", place, ':', byte));
    Observation poisoned = observe(other);
    return !poisoned.faults.empty() ||
           (poisoned.trouble.empty() && poisoned.digests[site] != seen.digests[site]);
  };
  for (const auto& [place, read] : llvm::ArrayRef(seen.unwritten).take_front(max_places)) {
    // As floats, these bytes are a huge number and a NaN. A program's own `main` may read a clock.
    if ((!differs(place, 0x7f, read.site) && !differs(place, 0xff, read.site)) ||
        (run.has_own_inputs && differs(place, 0, read.site)))
      continue;
    // CUDA leaves such a shuffle undefined, but NVIDIA's own reductions count on getting 0.
    if (read.text.empty())
      seen.faults.push_back(read);
    else
      seen.absent_lane = read.at;
  }
  return seen;
}

} // namespace kernlint::backends
