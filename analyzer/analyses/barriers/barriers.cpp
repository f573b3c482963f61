#include "analyzer/analyses/barriers/barriers.h"

#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Kind = Wait::Kind;
using Cause = Divergence::Cause;

/// The innermost branch or loop around `target` that threads pass differently. May be null.
const ir::Operation* control_of(const Structure& structure, const ir::Block& block, ir::OpId target,
                                bool& is_found) {
  for (const ir::OpId id : block) {
    const ir::Operation& operation = structure.body[id];
    const ir::Operation* inner = nullptr;
    is_found = id == target;
    ir::for_each_block(operation, [&](const ir::Block& part) {
      inner = is_found ? inner : control_of(structure, part, target, is_found);
    });
    if (!is_found)
      continue;
    const bool controls =
        (operation.as<ir::Branch>() || operation.as<ir::Loop>()) && structure[id].is_varying;
    return inner || !controls ? inner : &operation;
  }
  return nullptr;
}

/// Whether each iteration of the loop comes to a barrier, whatever its values.
bool always_waits(const Structure& structure, const ir::Block& block) {
  for (const ir::OpId id : block) {
    const auto* call = structure.body[id].as<ir::Call>();
    if (is_block_barrier(structure.body[id]) || (call && always_waits(structure, call->body)))
      return true;
    if (structure[id].returns)
      return false;
  }
  return false;
}

std::vector<Wait> without_warps(const Thread& thread) {
  std::vector<Wait> waits = thread.waits;
  std::erase_if(waits, [](const Wait& wait) { return wait.kind == Kind::Warp; });
  return waits;
}

struct Difference {
  Cause cause;
  ir::OpId barrier;
};

/// What it means that one thread comes to `mine` where the other comes to `theirs`.
std::optional<Difference> judge(const Structure& structure, const Wait& mine, const Wait& theirs) {
  if (mine.kind != Kind::Block && mine.kind != Kind::Repeat)
    return std::nullopt;
  if (!mine.guard.is_known() || !theirs.guard.is_known()) {
    const bool is_by_data = mine.kind == Kind::Block && mine.op == theirs.op &&
                            mine.guard.is_data() && theirs.guard.is_data() && mine.is_branched &&
                            theirs.is_branched;
    return is_by_data ? std::optional(Difference{Cause::Data, mine.op}) : std::nullopt;
  }
  if (mine.kind == Kind::Repeat) {
    if (theirs.kind == Kind::Return || theirs.kind == Kind::Lost ||
        !always_waits(structure, structure.body[mine.op].as<ir::Loop>()->body))
      return std::nullopt;
    return Difference{Cause::Iterations, *structure[mine.op].barrier};
  }
  if (theirs.kind == Kind::Lost || theirs.kind == Kind::Repeat)
    return std::nullopt;
  return Difference{theirs.kind == Kind::Return ? Cause::Return : Cause::Branch, mine.op};
}

void add_divergence(const Run& run, const Difference& difference, std::size_t waiting,
                    std::size_t absent, Suspects& suspects) {
  const Structure& structure = run.summary.structure;
  bool is_found = false;
  const ir::Operation* around =
      control_of(structure, structure.body.block, difference.barrier, is_found);
  const auto* branch = around ? around->as<ir::Branch>() : nullptr;
  const Span control = branch   ? structure.body[branch->condition].span
                       : around ? around->span
                                : Span();
  Symbols inputs;
  for (const auto& input : run.probe.inputs)
    inputs.insert(input.first);
  const ir::OpId key = difference.cause == Cause::Return ? ir::OpId() : difference.barrier;
  const Suspect suspect{difference.barrier, key, difference.cause == Cause::Return ? 1 : 0,
                        Divergence{{},
                                   difference.cause,
                                   structure.body[difference.barrier].span,
                                   control,
                                   instance_of(run, waiting),
                                   instance_of(run, absent),
                                   around && !branch},
                        inputs.size() <= 3 ? inputs : Symbols()};
  if (std::ranges::none_of(suspects, [&](const Suspect& other) { return other.is_like(suspect); }))
    suspects.push_back(suspect);
}

void compare(const Run& run, std::size_t first, std::size_t second,
             const std::vector<std::vector<Wait>>& waits, Suspects& suspects) {
  const Structure& structure = run.summary.structure;
  const auto [mine, theirs] =
      std::ranges::mismatch(waits[first], waits[second], [&](const Wait& a, const Wait& b) {
        // Threads that both call one function out of sight are still in step after it.
        const bool is_lost = a.kind == Kind::Lost && !structure.body[a.op].as<ir::Opaque>();
        return a.kind == b.kind && !is_lost && a.op == b.op && a.number == b.number &&
               a.guard.is_same(b.guard);
      });
  if (mine == waits[first].end() || theirs == waits[second].end())
    return;
  // Of two barriers, the one under a condition is at fault, and of two such the earlier.
  const auto blame = [&](const Wait& wait) {
    return std::tuple(wait.kind == Kind::Repeat ? wait.number : 0,
                      wait.kind == Kind::Block && structure[wait.op].is_varying,
                      wait.kind == Kind::Block, -static_cast<std::int64_t>(wait.op));
  };
  const bool is_mine = blame(*mine) >= blame(*theirs);
  if (const auto difference =
          is_mine ? judge(structure, *mine, *theirs) : judge(structure, *theirs, *mine))
    add_divergence(run, *difference, is_mine ? first : second, is_mine ? second : first, suspects);
}

bool names(const Wait& wait, const Thread& thread) {
  return wait.kind == Kind::Warp && (wait.number >> thread.lane & 1) != 0;
}

/// The first call of `caller` that names `other`, while that waits at a barrier of the block.
std::optional<std::pair<Wait, Wait>> find_stranded(const Thread& caller, const Thread& other) {
  auto theirs = other.waits.begin();
  for (const Wait& mine : caller.waits) {
    if (mine.kind == Kind::Warp && mine.number != 0 && !names(mine, other))
      continue;
    while (theirs->kind == Kind::Warp && theirs->number != 0 && !names(*theirs, caller))
      ++theirs;
    if (!mine.guard.is_known() || !theirs->guard.is_known() || mine.kind > Kind::Warp ||
        theirs->kind > Kind::Warp)
      return std::nullopt;
    if (mine.kind != theirs->kind)
      return names(mine, other) ? std::optional(std::pair(mine, *theirs)) : std::nullopt;
    // A mask that is not known may leave the other lane out, so their later calls cannot be paired.
    if (mine.kind == Kind::Warp && mine.op != theirs->op &&
        (mine.number == 0 || theirs->number == 0))
      return std::nullopt;
    ++theirs;
  }
  return std::nullopt;
}

void suspect_divergences(const Run& run, Suspects& suspects) {
  const std::vector<Thread>& threads = run.log.threads;
  std::vector<std::vector<Wait>> waits;
  // By block: the thread that waits most often.
  std::map<std::int64_t, std::size_t> longest;
  for (const auto [number, thread] : llvm::enumerate(threads)) {
    waits.push_back(without_warps(thread));
    std::size_t& best = longest.try_emplace(thread.block, number).first->second;
    best = waits.back().size() > waits[best].size() ? number : best;
    const auto inside = std::ranges::find(thread.waits, Kind::InSharedLoop, &Wait::kind);
    if (inside != thread.waits.end())
      return add_divergence(run, {Cause::SharedLoop, inside->op}, number, number, suspects);
  }
  for (const auto [number, thread] : llvm::enumerate(threads))
    compare(run, longest.at(thread.block), number, waits, suspects);
}

void suspect_mask_mismatches(const Run& run, Suspects& suspects) {
  const ir::Body& body = run.summary.kernel.body;
  std::set<ir::OpId> seen;
  const auto report = [&](const Wait& call, std::size_t caller, const Thread& named, Span barrier) {
    if (seen.insert(call.op).second)
      suspects.push_back({call.op, call.op, 0,
                          MaskMismatch{{},
                                       body[call.op].span,
                                       static_cast<std::uint64_t>(call.number),
                                       instance_of(run, caller),
                                       named.lane,
                                       barrier}});
  };
  for (const auto [number, caller] : llvm::enumerate(run.log.threads)) {
    bool has_mask = false;
    for (const Wait& wait : caller.waits) {
      has_mask |= wait.kind == Kind::Warp && wait.number != 0;
      if (wait.kind == Kind::Warp && wait.number != 0 && wait.guard.is_known() &&
          !names(wait, caller))
        report(wait, number, caller, {});
    }
    for (const Thread& other : run.log.threads) {
      const bool shares_warp = has_mask && other.block == caller.block && other.warp == caller.warp;
      if (const auto stranded = shares_warp ? find_stranded(caller, other) : std::nullopt)
        report(stranded->first, number, other, body[stranded->second.op].span);
    }
  }
}

/// Null if the kernel has no barrier of that scope.
Simulator* simulator_for(KernelAnalysis& analysis, ir::Barrier::Scope scope) {
  const bool has_one =
      std::ranges::any_of(analysis.kernel.body.operations, [&](const ir::Operation& operation) {
        return operation.as<ir::Barrier>() && operation.as<ir::Barrier>()->scope == scope;
      });
  return has_one ? analysis.simulator() : nullptr;
}

bool no_access(ir::OpId /*op*/) { return false; }

} // namespace

std::vector<Divergence> find_divergences(KernelAnalysis& analysis) {
  Simulator* simulator = simulator_for(analysis, ir::Barrier::Scope::Block);
  return simulator ? simulator->find<Divergence>({suspect_divergences, nullptr, no_access})
                   : std::vector<Divergence>();
}

std::vector<MaskMismatch> find_mask_mismatches(KernelAnalysis& analysis) {
  Simulator* simulator = simulator_for(analysis, ir::Barrier::Scope::Warp);
  return simulator ? simulator->find<MaskMismatch>({suspect_mask_mismatches, nullptr, no_access})
                   : std::vector<MaskMismatch>();
}

} // namespace kernlint::analyses
