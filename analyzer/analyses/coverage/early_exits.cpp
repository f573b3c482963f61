#include "analyzer/analyses/coverage/early_exits.h"

#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

/// Whether the loop strides over the grid, and can go round more than once.
bool strides_over_grid(const Summary& summary, const Summary::Range& range) {
  return std::ranges::any_of(thread_axes(summary), [&](const ThreadAxis& axis) {
    return range.start == axis.position && range.step == axis.count * axis.width &&
           axis.count != ceil_divide(range.stop, axis.width) &&
           axis.count != floor_divide(range.stop, axis.width) + 1 &&
           less_equal(range.stop, range.step) != Truth::Yes;
  });
}

bool follows_iteration(const Summary& summary, ir::OpId op, const Summary::Range& range) {
  const Summary::Access* access = summary.access_at(op);
  return access && summary.index_symbols(*access).contains(*range.iteration.atom());
}

/// The operations of the loop whose values are computed from the iteration's own elements.
std::set<ir::OpId> element_values(const Summary& summary, const ir::Loop& loop,
                                  const Summary::Range& range) {
  const ir::Body& body = summary.kernel.body;
  std::set<ir::OpId> values;
  std::set<ir::VariableId> variables;
  ir::walk(body, loop.body, [&](ir::OpId id) {
    const auto* read = body[id].as<ir::Read>();
    bool is_one = read ? variables.contains(read->variable)
                       : body[id].as<ir::Load>() && follows_iteration(summary, id, range);
    ir::for_each_operand(body[id], [&](ir::OpId operand) { is_one |= values.contains(operand); });
    // What an atomic gives is shared with the other threads, as a count of filled slots is.
    is_one &= !body[id].as<ir::Atomic>();
    if (const auto* write = body[id].as<ir::Write>(); write && is_one)
      variables.insert(write->variable);
    if (is_one)
      values.insert(id);
  });
  return values;
}

/// The `return` that is all that an arm does. One that first stores a result or a flag ends a
/// search, and whoever writes `break` has the loop in mind.
std::optional<ir::OpId> bare_exit(const ir::Body& body, const ir::Block& arm) {
  const auto* exit = arm.size() == 1 ? body[arm.front()].as<ir::Exit>() : nullptr;
  return exit && exit->kind == ir::Exit::Kind::Return && body[arm.front()].span
             ? std::optional(arm.front())
             : std::nullopt;
}

bool has_store(const ir::Body& body, const ir::Block& block) {
  bool found = false;
  ir::walk(body, block,
           [&](ir::OpId id) { found |= ir::access_of(body[id]) && !body[id].as<ir::Load>(); });
  return found;
}

std::optional<AbandonedLoop> check_loop(const Summary& summary, ir::OpId id,
                                        const Summary::Range& range) {
  const ir::Body& body = summary.kernel.body;
  const ir::Loop& loop = *body[id].as<ir::Loop>();
  const std::set<ir::OpId> elements = element_values(summary, loop, range);
  for (const ir::OpId statement : loop.body) {
    const auto* branch = body[statement].as<ir::Branch>();
    if (!branch || !elements.contains(branch->condition))
      continue;
    // A branch that stores may record the result of a search, which a later `return` then ends.
    if (has_store(body, branch->then))
      break;
    const std::optional<ir::OpId> exit = bare_exit(body, branch->then);
    if (!exit)
      continue;
    const auto later = std::ranges::find_if(summary.accesses, [&](const Summary::Access& access) {
      return access.op > *exit && !body[access.op].as<ir::Load>() &&
             std::ranges::count(access.levels, id, &Summary::Level::loop) > 0;
    });
    if (later != summary.accesses.end())
      return AbandonedLoop{body[*exit].span, body[id].span, body[later->op].span};
  }
  return std::nullopt;
}

/// Whether the last block along the axis fails the comparison, at some sizes.
bool keeps_last_block_out(const TileValues& values, const Literal& literal, std::size_t axis) {
  const Size in_last = substitute(literal.value, [&](AtomId id) {
    return id == values.flow.grid[axis].id.atom() ? std::optional(values.counts[axis] - 1)
                                                  : std::nullopt;
  });
  // A comparison with what the kernel loads can fail anywhere.
  if (values.local_part(in_last) != 0)
    return true;
  // Sizes that differ, in both orders.
  const Symbols symbols = symbols_of(in_last);
  return std::ranges::any_of(std::array{3, -3}, [&](std::int64_t step) {
    return evaluate(in_last, [&](AtomId id) {
             return std::optional(100 + (step * std::distance(symbols.begin(), symbols.find(id))));
           }) >= 0;
  });
}

/// Whether a condition on the id of that axis alone keeps some blocks from the store.
bool is_skipped_along(TileValues& values, const TileValues::Access& store, std::size_t axis) {
  using Kind = TileFlow::Enclosure::Kind;
  return std::ranges::any_of(store.place->enclosures, [&](const TileFlow::Enclosure& one) {
    if (one.axes != 1U << axis || (one.kind != Kind::IfTrue && one.kind != Kind::IfFalse))
      return false;
    const Mask test = values.mask_of(one.op);
    const Mask passed = one.kind == Kind::IfTrue ? test : test.negated();
    return !passed.is_exact || std::ranges::any_of(passed.literals, [&](const Literal& literal) {
      return keeps_last_block_out(values, literal, axis);
    });
  });
}

} // namespace

std::vector<AbandonedLoop> find_abandoned_loops(KernelAnalysis& analysis) {
  const Summary* summary = analysis.kernel.has_ids() ? analysis.summary() : nullptr;
  std::vector<AbandonedLoop> found;
  if (!summary)
    return found;
  for (const auto& [loop, range] : summary->ranges) {
    const Traits& traits = summary->structure[loop];
    if (!traits.returns || !strides_over_grid(*summary, range))
      continue;
    if (const std::optional<AbandonedLoop> one = check_loop(*summary, loop, range))
      found.push_back(*one);
  }
  return found;
}

std::vector<SkippedRow> find_skipped_rows(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  std::vector<SkippedRow> found;
  if (!kernel.tiles || kernel.is_doubtful || analysis.tiles()->flow.has_hidden_store)
    return found;
  TileValues& values = *analysis.tiles();
  for (const TileValues::Access& store : values.accesses()) {
    const ir::TileLaunch::Argument& argument = kernel.tiles->arguments[ir::index_of(store.buffer)];
    const auto is_other_write = [&](const TileValues::Access& other) {
      return other.buffer == store.buffer && !other.is_load() &&
             other.operation->span != store.operation->span;
    };
    if (!store.is_store() || argument.contents != Contents::Unwritten || !argument.reduction ||
        std::ranges::any_of(values.accesses(), is_other_write))
      continue;
    for (const Tensor::Axis& row : argument.tensor.dense_axes()) {
      for (const auto [along, own] : llvm::enumerate(values.flow.grid)) {
        if (row.extent == values.counts[along] && is_skipped_along(values, store, along) &&
            divide_terms(values.offset_of(store), own.id).quotient == row.stride)
          found.push_back({store.operation->span, values.body[store.buffer].name, argument.origin,
                           argument.reduction});
      }
    }
  }
  return found;
}

} // namespace kernlint::analyses
