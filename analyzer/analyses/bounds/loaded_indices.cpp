// Overruns through the range of a loaded value, as in `atomicAdd(&bins[x[i] & 255], 1)` with 128
// bins.
//
// Only counters in a block's own memory are searched, and only for indices below 1024.
// Elsewhere a narrow type or a mask just unpacks an index that the data keeps in range, as
// in `table[packed & 0xffff]`.
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

constexpr std::int64_t max_index = 1023;

struct Candidate {
  ir::OpId access;
  std::size_t axis;
  std::int64_t extent;
  ir::OpId load;
  /// A value of the load at which the index is past the end.
  std::int64_t value;
  bool is_masked;
};

/// The first element past the end, in whichever bits of `loaded` the index takes.
std::optional<std::int64_t> value_past(Size index, std::int64_t extent, Interval loaded) {
  const std::int64_t largest = loaded.high.value_or(INT32_MAX);
  const auto is_past = [&](std::int64_t value) {
    return evaluate(index, [&](AtomId /*id*/) { return value; }) >= extent;
  };
  for (std::int64_t value = extent; value <= largest; value *= 2) {
    if (is_past(value))
      return value;
  }
  return is_past(largest) ? std::optional(largest) : std::nullopt;
}

std::optional<Candidate> candidate_at(const Summary& summary, const Summary::Access& access,
                                      std::size_t axis) {
  const ir::Body& body = summary.kernel.body;
  const Size index = (*access.index)[axis];
  const std::int64_t extent = (*body[access.buffer].shape)[axis].constant().value_or(0);
  const Symbols symbols = symbols_of(index);
  const auto local =
      symbols.size() == 1 ? summary.locals.find(*symbols.begin()) : summary.locals.end();
  if (local == summary.locals.end() || !local->second.load || extent < 1 ||
      range_of(index).high.value_or(INT64_MAX) > max_index)
    return std::nullopt;
  const ir::OpId load = *local->second.load;
  // What the kernel itself has stored need not be just any value.
  const ir::BufferId source = ir::access_of(body[load])->buffer;
  if (body[source].scope != ir::Buffer::Scope::Launch || summary.structure.written.contains(source))
    return std::nullopt;
  bool is_masked = false;
  for_each_atom(index, [&](AtomId /*id*/, const Atom& atom) {
    is_masked |= atom.kind == Atom::Kind::Modulo || atom.kind == Atom::Kind::Min;
  });
  const auto value = value_past(index, extent, summary.sizes.atom(local->first).range);
  return value ? std::optional(Candidate{access.op, axis, extent, load, *value, is_masked})
               : std::nullopt;
}

std::vector<Candidate> candidates_in(const Summary& summary) {
  const ir::Body& body = summary.kernel.body;
  std::vector<Candidate> candidates;
  for (const Summary::Access& access : summary.accesses) {
    const ir::Buffer& buffer = body[access.buffer];
    const bool counts = body[access.op].as<ir::Atomic>() || summary.structure[access.op].updated;
    if (!counts || !access.index || !buffer.shape || buffer.is_dynamic ||
        buffer.scope != ir::Buffer::Scope::Block)
      continue;
    for (std::size_t axis = 0; axis < std::min(buffer.shape->size(), access.index->size());
         ++axis) {
      if (const auto candidate = candidate_at(summary, access, axis))
        candidates.push_back(*candidate);
    }
  }
  return candidates;
}

void check_index(const Run& run, const Candidate& candidate, Suspects& suspects) {
  const auto touch = std::ranges::find_if(run.log.touches, [&](const Touch& one) {
    return one.op == candidate.access && one.guard.is_known() &&
           one.index[candidate.axis].is_known() &&
           one.index[candidate.axis].number >= candidate.extent;
  });
  if (touch == run.log.touches.end())
    return;
  const ir::Body& body = run.summary.kernel.body;
  const Overrun fault{.access = event_of(run, *touch),
                      .axis = candidate.axis,
                      .extent = candidate.extent,
                      .reached = touch->index[candidate.axis].number,
                      .basis = candidate.is_masked ? Overrun::Basis::MaskedData
                                                   : Overrun::Basis::ByteData,
                      .load = body[candidate.load].span,
                      .loaded = run.plan.data.at(candidate.load)};
  const ir::BufferId buffer = ir::access_of(body[touch->op])->buffer;
  suspects.push_back({touch->op, touch->op, static_cast<std::int64_t>(buffer), fault});
}

} // namespace

std::vector<Overrun> find_loaded_overruns(KernelAnalysis& analysis) {
  Simulator* simulator = analysis.simulator();
  const auto candidates =
      simulator ? candidates_in(simulator->summary()) : std::vector<Candidate>();
  if (candidates.empty())
    return {};
  const auto extend_plan = [&](Probe::Kind /*kind*/, const Probe& /*probe*/, Plan& plan) {
    for (const Candidate& candidate : candidates)
      plan.data.emplace(candidate.load, candidate.value);
  };
  const auto find_suspects = [&](const Run& run, Suspects& suspects) {
    for (const Candidate& candidate : candidates)
      check_index(run, candidate, suspects);
  };
  return simulator->find<Overrun>({find_suspects, extend_plan});
}

} // namespace kernlint::analyses
