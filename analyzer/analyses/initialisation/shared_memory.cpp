// A read is reported if no write of its array comes before it in the source, and a thread is seen
// to make it before any loop has gone round. Then no thread can have written the array yet, short
// of a race. An array of which only a part is written is not reported.
#include "analyzer/analyses/initialisation/shared_memory.h"

#include "analyzer/analyses/simulation/simulator.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

bool has_shared_array(const ir::Body& body) {
  return std::ranges::count(body.buffers, ir::Buffer::Scope::Block, &ir::Buffer::scope) > 0;
}

/// Lanes in one arm of a branch can wait at a barrier for what the other arm writes.
void add_writes_across_arms(const ir::Body& body, const ir::Branch& branch,
                            std::set<Span>& written) {
  std::set<Span> arrays;
  const auto has_barrier = [&](const ir::Block& arm) {
    bool found = false;
    ir::walk(body, arm, [&](ir::OpId id) {
      found |= body[id].as<ir::Barrier>() != nullptr;
      if (const ir::Access* access = ir::access_of(body[id]); access && !body[id].as<ir::Load>())
        arrays.insert(body[access->buffer].origin);
    });
    return found;
  };
  if (has_barrier(branch.then) && has_barrier(branch.otherwise))
    written.merge(arrays);
}

/// The reads that no write comes before.
std::set<ir::OpId> first_reads(const Structure& structure) {
  const ir::Body& body = structure.body;
  std::set<ir::OpId> reads;
  // An array is known by its declaration, since each type that it is cast to has a buffer of its
  // own.
  std::set<Span> written;
  for (const ir::BufferId escaped : structure.escaped)
    written.insert(body[escaped].origin);
  bool may_write_any = false;
  ir::walk(body, body.block, [&](ir::OpId id) {
    if (const auto* branch = body[id].as<ir::Branch>())
      add_writes_across_arms(body, *branch, written);
    const auto* opaque = body[id].as<ir::Opaque>();
    may_write_any |=
        opaque && (opaque->effect >= ir::Opaque::Effect::Order || !opaque->buffers.empty());
    const ir::Access* access = ir::access_of(body[id]);
    if (!access || may_write_any)
      return;
    const ir::Buffer& buffer = body[access->buffer];
    const auto* atomic = body[id].as<ir::Atomic>();
    const bool is_read = body[id].as<ir::Load>() ? structure[id].is_used : atomic != nullptr;
    // Dynamic arrays all start at one address, and volatile memory may be polled.
    if (is_read && buffer.scope == ir::Buffer::Scope::Block && !buffer.is_dynamic &&
        !access->is_volatile && !written.contains(buffer.origin))
      reads.insert(id);
    if (!body[id].as<ir::Load>()) {
      written.insert(buffer.origin);
      may_write_any |= buffer.scope == ir::Buffer::Scope::Unknown;
    }
  });
  return reads;
}

/// Whether a loop around the read also stores to its array. A condition on data may then keep the
/// read from the first iteration.
bool shares_loop_with_store(const Summary& summary, ir::OpId op) {
  const ir::Body& body = summary.kernel.body;
  const Summary::Access* read = summary.access_at(op);
  return !read || std::ranges::any_of(summary.accesses, [&](const Summary::Access& other) {
    return body[other.buffer].origin == body[read->buffer].origin &&
           body[other.op].as<ir::Store>() && !other.levels.empty() && !read->levels.empty() &&
           other.levels.front().loop == read->levels.front().loop;
  });
}

/// Whether the loop around a read stores to its array, but not plainly from what was read. The
/// first iteration may then discard that value, as `i == 0 ? x : old + x` does.
bool may_be_discarded(const Summary& summary, ir::OpId op) {
  const auto builds_on_it = [&](const Summary::Access& other) {
    return summary.structure[other.op].updated == op;
  };
  return summary.kernel.body[op].as<ir::Load>() && shares_loop_with_store(summary, op) &&
         std::ranges::none_of(summary.accesses, builds_on_it);
}

} // namespace

std::vector<UninitialisedRead> find_uninitialised_reads(KernelAnalysis& analysis) {
  Simulator* simulator = has_shared_array(analysis.kernel.body) ? analysis.simulator() : nullptr;
  const std::set<ir::OpId> reads =
      simulator ? first_reads(simulator->summary().structure) : std::set<ir::OpId>();
  if (reads.empty())
    return {};
  const auto find_suspects = [&](const Run& run, Suspects& suspects) {
    std::set<ir::OpId> open = reads;
    for (const Touch& touch : run.log.touches) {
      if (!touch.is_first_pass || !open.contains(touch.op) ||
          (!touch.guard.is_known() &&
           (!touch.guard.is_data() || shares_loop_with_store(run.summary, touch.op))))
        continue;
      open.erase(touch.op);
      const ir::Operation& operation = run.summary.kernel.body[touch.op];
      const ir::BufferId buffer = ir::access_of(operation)->buffer;
      const auto* atomic = operation.as<ir::Atomic>();
      suspects.push_back(
          {touch.op, touch.op, static_cast<std::int64_t>(buffer),
           UninitialisedRead{{}, event_of(run, touch), atomic ? atomic->update : ""}});
      if (may_be_discarded(run.summary, touch.op))
        suspects.back().dropped_by = &assumptions::first_iteration_discards_read;
    }
  };
  return simulator->find<UninitialisedRead>({find_suspects});
}

} // namespace kernlint::analyses
