#include "analyzer/analyses/repeats/updates.h"

#include "analyzer/analyses/tiles/stores.h"

namespace kernlint::analyses {
namespace {

using ir::Operator;

/// The truth of a condition in the first iteration of the loop whose iterations `turn` counts.
Truth in_first_iteration(TileValues& values, ir::OpId condition, AtomId turn) {
  if (const auto* broadcast = values.body[condition].as<ir::Broadcast>())
    return in_first_iteration(values, broadcast->value, turn);
  const auto* node = values.body[condition].as<ir::Compute>();
  if (!node || node->operands.size() != 2)
    return Truth::Maybe;
  const auto is_false = [&](ir::OpId one) {
    return in_first_iteration(values, one, turn) == Truth::No;
  };
  if (node->op == Operator::BitAnd)
    return std::ranges::any_of(node->operands, is_false) ? Truth::No : Truth::Maybe;
  const std::optional<std::int64_t> difference =
      substitute(values.index_of(node->operands[0]) - values.index_of(node->operands[1]),
                 [&](AtomId id) { return id == turn ? std::optional<Size>(0) : std::nullopt; })
          .constant();
  if (!difference)
    return Truth::Maybe;
  switch (node->op) {
  case Operator::Equal: return truth_of(*difference == 0);
  case Operator::NotEqual: return truth_of(*difference != 0);
  case Operator::Less: return truth_of(*difference < 0);
  case Operator::LessEqual: return truth_of(*difference <= 0);
  case Operator::Greater: return truth_of(*difference > 0);
  case Operator::GreaterEqual: return truth_of(*difference >= 0);
  default: return Truth::Maybe;
  }
}

/// Whether a loop loads from one address in each iteration but its first, as under `if j > 0`. The
/// loop's own store has then come before.
bool skips_first_iteration(TileValues& values, const TileValues::Access& load) {
  using Enclosure = TileFlow::Enclosure;
  const std::vector<Enclosure>& enclosures = load.place->enclosures;
  return std::ranges::any_of(enclosures, [&](const Enclosure& loop) {
    const Size turn =
        loop.kind == Enclosure::Kind::Loop ? values.iterations_of(loop.op).first : Size::unknown();
    if (!turn.atom() || mentions(values.offset_of(load), turn))
      return false;
    const auto truth = [&](ir::OpId test) {
      return in_first_iteration(values, test, *turn.atom());
    };
    return (load.operands.mask && truth(*load.operands.mask) == Truth::No) ||
           std::ranges::any_of(enclosures, [&](const Enclosure& one) {
             return (one.kind == Enclosure::Kind::IfTrue && truth(one.op) == Truth::No) ||
                    (one.kind == Enclosure::Kind::IfFalse && truth(one.op) == Truth::Yes);
           });
  });
}

} // namespace

std::vector<RepeatedUpdate> find_repeated_updates(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.tiles || !kernel.tiles->tuner || kernel.is_doubtful ||
      analysis.tiles()->flow.has_hidden_store)
    return {};
  TileValues& values = *analysis.tiles();
  std::map<ir::BufferId, ir::OpId> first_stores;
  for (const TileValues::Access& access : values.accesses()) {
    if (access.is_store())
      first_stores.emplace(access.buffer, access.place->op);
  }

  std::vector<RepeatedUpdate> updates;
  for (const TileValues::Access& access : values.accesses()) {
    if (access.is_load() || kernel.tiles->arguments[ir::index_of(access.buffer)].is_restored)
      continue;
    const auto sees_callers_data = [&](ir::OpId op) {
      const auto is_skipped = [&](const TileValues::Access& load) {
        return load.place->op == op && load.is_load() && skips_first_iteration(values, load);
      };
      return (!first_stores.contains(access.buffer) || op < first_stores.at(access.buffer)) &&
             std::ranges::none_of(values.accesses(), is_skipped);
    };
    const auto* atomic = access.operation->as<ir::Atomic>();
    if (atomic ? atomic->update == "add" && values.index_of(atomic->value) != 0 &&
                     sees_callers_data(access.place->op)
               : updated_load(values, access, sees_callers_data).has_value())
      updates.push_back(
          {access.operation->span, values.body[access.buffer].name, atomic != nullptr});
  }
  return updates;
}

} // namespace kernlint::analyses
