#include "analyzer/analyses/initialisation/accumulators.h"

#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::analyses {
namespace {

/// Whether what it leaves depends on what it finds.
bool accumulates(const ir::Operation& operation) {
  const auto* atomic = operation.as<ir::Atomic>();
  return atomic && is_one_of(atomic->update, "add sub max min or xor");
}

/// In any variant, since the launch's flags may be tied to how it allocates.
bool may_be_set(const ir::Body& body, ir::BufferId buffer) {
  return std::ranges::any_of(body.operations, [&](const ir::Operation& operation) {
    const ir::Access* access = ir::access_of(operation);
    return access && access->buffer == buffer && !operation.as<ir::Load>() &&
           !accumulates(operation);
  });
}

std::vector<Accumulator> accumulators_of(TileValues& values) {
  std::vector<Accumulator> found;
  std::set<ir::BufferId> seen;
  for (const TileValues::Access& access : values.accesses()) {
    const ir::TileLaunch::Argument& argument =
        values.kernel.tiles->arguments[ir::index_of(access.buffer)];
    // Under a flag, the tensor may be a placeholder that is passed only while the flag is off.
    if (accumulates(*access.operation) && access.place->stage == ir::Branch::Stage::RunTime &&
        !values.flow.may_hide_store(access.buffer) &&
        values.body[access.buffer].scope == ir::Buffer::Scope::Launch &&
        !may_be_set(values.body, access.buffer) && seen.insert(access.buffer).second)
      found.push_back({access.operation->span, access.operation->as<ir::Atomic>()->update, true,
                       values.body[access.buffer].name, argument.origin, argument.contents});
  }
  return found;
}

/// Whether it is the store that stands for the allocation of a buffer that holds nothing.
bool is_allocation(const ir::Body& body, const Summary::Access& access) {
  return body[access.buffer].contents == Contents::Unwritten &&
         body[access.op].span == body[access.buffer].origin;
}

ir::OpId without_casts(const ir::Body& body, ir::OpId id) {
  const auto* cast = body[id].as<ir::Compute>();
  return cast && cast->op == ir::Operator::Cast ? without_casts(body, cast->operands.front()) : id;
}

/// The function by which an access combines its element with a value, or empty.
std::string_view update_of(const Summary& summary, const Summary::Access& access) {
  const ir::Body& body = summary.kernel.body;
  if (accumulates(body[access.op]))
    return body[access.op].as<ir::Atomic>()->update;
  const std::optional<ir::OpId> load = summary.structure[access.op].updated;
  const Summary::Access* read = load ? summary.access_at(*load) : nullptr;
  // Where the index is not known, `a[k] += x` still reads and writes one place.
  const bool is_same_element =
      read && read->index == access.index &&
      (read->index || body[*load].span.begin == body[access.op].span.begin);
  const auto* node =
      is_same_element
          ? body[without_casts(body, body[access.op].as<ir::Store>()->value)].as<ir::Compute>()
          : nullptr;
  if (!node || without_casts(body, node->operands.front()) != *load)
    return {};
  switch (node->op) {
  case ir::Operator::Add: return "add";
  case ir::Operator::Subtract: return "sub";
  case ir::Operator::Max: return "max";
  case ir::Operator::Min: return "min";
  case ir::Operator::BitOr: return "or";
  default: return {};
  }
}

/// Whether anything but an update may write the buffer before `first` does. Without ids, that is
/// anything before the end of its outermost loop.
bool may_be_set(const Summary& summary, const Summary::Access& first) {
  const ir::Body& body = summary.kernel.body;
  // A loop is numbered after its body.
  const ir::OpId end = summary.kernel.has_ids() ? ir::OpId{UINT32_MAX}
                       : first.levels.empty()   ? first.op
                                                : first.levels.front().loop;
  const auto sets_it = [&](const Summary::Access& other) {
    const bool may_be_it =
        other.buffer == first.buffer ||
        (body[other.buffer].scope == ir::Buffer::Scope::Unknown && summary.kernel.has_ids());
    return other.op < end && may_be_it && !body[other.op].as<ir::Load>() &&
           !is_allocation(body, other) && update_of(summary, other).empty();
  };
  return std::ranges::any_of(summary.accesses, sets_it) ||
         llvm::any_of(llvm::enumerate(body.operations), [&](const auto& entry) {
           const auto* opaque = entry.value().template as<ir::Opaque>();
           return opaque && entry.index() < ir::index_of(end) &&
                  llvm::is_contained(opaque->buffers, first.buffer);
         });
}

std::vector<Accumulator> accumulators_of(const Summary& summary) {
  const ir::Body& body = summary.kernel.body;
  const auto is_flag = [&](const Summary::Guard& guard) {
    return guard.span && !guard.is_opaque &&
           std::ranges::none_of(symbols_of(guard.formula),
                                [&](AtomId id) { return summary.locals.contains(id); });
  };
  std::vector<Accumulator> found;
  std::set<ir::BufferId> seen;
  for (const Summary::Access& access : summary.accesses) {
    const ir::Buffer& buffer = body[access.buffer];
    if (body[access.op].as<ir::Load>() || is_allocation(body, access) ||
        !seen.insert(access.buffer).second ||
        (buffer.scope != ir::Buffer::Scope::Launch && buffer.contents != Contents::Unwritten))
      continue;
    const std::string_view update = update_of(summary, access);
    if (!update.empty() && std::ranges::none_of(access.path, is_flag) &&
        !may_be_set(summary, access))
      found.push_back({body[access.op].span, std::string(update),
                       body[access.op].as<ir::Atomic>() != nullptr, buffer.name, buffer.origin,
                       buffer.contents});
  }
  return found;
}

} // namespace

std::vector<Accumulator> find_accumulators(KernelAnalysis& analysis) {
  if (analysis.kernel.tiles && !analysis.kernel.is_doubtful)
    return accumulators_of(*analysis.tiles());
  return analysis.summary() ? accumulators_of(*analysis.summary()) : std::vector<Accumulator>();
}

std::vector<Accumulator> find_unwritten_accumulators(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (kernel.tiles ? std::ranges::count(kernel.tiles->arguments, Contents::Unwritten,
                                        &ir::TileLaunch::Argument::contents) == 0
                   : std::ranges::count(kernel.body.buffers, Contents::Unwritten,
                                        &ir::Buffer::contents) == 0)
    return {};
  std::vector<Accumulator> found = analysis.results<find_accumulators>();
  std::erase_if(found, [](const Accumulator& one) { return one.contents != Contents::Unwritten; });
  return found;
}

} // namespace kernlint::analyses
