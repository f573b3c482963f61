#include "analyzer/analyses/tiles/flow.h"

#include "analyzer/ir/walk.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::analyses {
namespace {

using namespace ir;
using Enclosure = TileFlow::Enclosure;

bool is_comparison(const Operation& operation) {
  const auto* compute = operation.as<Compute>();
  return compute && ir::is_comparison(compute->op);
}

/// The operands whose data goes into the result.
void for_each_ingredient(const Operation& operation, llvm::function_ref<void(OpId)> visit) {
  if (const auto* join = operation.as<Join>())
    std::ranges::for_each(std::span(join->operands).first(2), visit);
  else if (!access_of(operation) && !operation.as<Opaque>() && !is_comparison(operation))
    for_each_operand(operation, visit);
}

/// A tile of booleans, or one that is converted from it.
bool is_zero_or_one(const Body& body, OpId id) {
  const auto* cast = body[id].as<Compute>();
  return body[id].type.is_bool() ||
         (cast && cast->op == Operator::Cast && is_zero_or_one(body, cast->operands.front()));
}

bool is_idempotent(const Body& body, const Operation& operation) {
  if (const auto* compute = operation.as<Compute>()) {
    if (compute->op == Operator::Multiply)
      return std::ranges::any_of(compute->operands,
                                 [&](OpId operand) { return is_zero_or_one(body, operand); });
    return llvm::is_contained(
        {Operator::BitAnd, Operator::BitOr, Operator::Min, Operator::Max, Operator::Cast},
        compute->op);
  }
  if (const auto* apply = operation.as<Apply>())
    return apply->function == Apply::Function::Abs ||
           apply->function == Apply::Function::Idempotent;
  return !operation.as<Reduce>();
}

class Walker {
public:
  explicit Walker(TileFlow& into) : flow_(into), body_(into.body) {}

  /// How a block is left.
  struct Ending {
    bool may_return = false;
    bool always_returns = false;
  };

  Ending run(const Block& block) {
    Ending ending;
    for (const OpId id : block) {
      const Operation& operation = body_[id];
      note_value(id, operation);
      if (access_of(operation) || operation.as<Reduce>())
        (operation.as<Reduce>() ? flow_.reductions : flow_.accesses)
            .push_back({id, enclosures_, &block, stage_});
      const bool is_return =
          operation.as<Exit>() && operation.as<Exit>()->kind == Exit::Kind::Return;
      Ending own{is_return, is_return};
      if (const auto* branch = operation.as<Branch>())
        own = branch->stage == Branch::Stage::RunTime ? run_at_run_time(*branch)
                                                      : run_static(*branch);
      else if (const auto* loop = operation.as<Loop>())
        own = run(id, *loop);
      else if (const auto* call = operation.as<Call>())
        run_within(call->body, std::nullopt);
      ending = {ending.may_return || own.may_return, ending.always_returns || own.always_returns};
    }
    return ending;
  }

private:
  void note_value(OpId id, const Operation& operation) {
    GridAxes& axes = flow_.axes[index_of(id)];
    if (const auto* loop = operation.as<Loop>(); loop && loop->range)
      axes = flow_.axes_of(loop->range->start) | flow_.axes_of(loop->range->step);
    else
      for_each_operand(operation, [&](OpId operand) { axes |= flow_.axes_of(operand); });
    bool is_from_load = operation.as<Load>() != nullptr;
    for_each_ingredient(
        operation, [&](OpId operand) { is_from_load |= flow_.is_from_load[index_of(operand)]; });
    flow_.is_from_load[index_of(id)] = is_from_load;

    if (const auto* parallel = operation.as<ParallelId>()) {
      flow_.grid.at(parallel->axis) = {parallel->symbol, parallel->stop};
    } else if (const auto* integer = operation.as<Integer>(); integer && integer->value.atom()) {
      note_grid_query(id, integer->value);
    } else if (const auto* opaque = operation.as<Opaque>()) {
      flow_.has_hidden_store |= !opaque->buffers.empty();
    } else if (const Access* access = access_of(operation); access && !operation.as<Load>()) {
      flow_.has_hidden_store |= body_[access->buffer].scope == Buffer::Scope::Unknown;
      flow_.may_lock |=
          operation.as<Atomic>() && is_one_of(operation.as<Atomic>()->update, "cas xchg");
    } else {
      note_block_pointer(id, operation);
    }
  }

  void note_grid_query(OpId id, Size symbol) {
    for (auto [position, axis] : llvm::enumerate(flow_.grid)) {
      axis.is_count_read |= symbol == axis.count;
      if (symbol == axis.id) {
        axis.id_read = axis.id_read.or_else(body_[id].span);
        flow_.axes[index_of(id)] = 1U << position;
      }
    }
  }

  void note_block_pointer(OpId id, const Operation& operation) {
    const auto inherit = [&](OpId from) {
      if (const auto known = flow_.block_pointers.find(from); known != flow_.block_pointers.end())
        flow_.block_pointers.try_emplace(id, OpId(known->second));
    };
    if (operation.as<BlockPointer>())
      flow_.block_pointers[id] = id;
    else if (const auto* advance = operation.as<Advance>())
      inherit(advance->operands.front());
    else if (const auto* join = operation.as<Join>())
      inherit(join->operands.front());
    else if (const auto* carried = operation.as<Carried>())
      inherit(carried->value);
  }

  Ending run_within(const Block& block, std::optional<Enclosure> enclosure) {
    const std::size_t depth = enclosures_.size();
    if (enclosure)
      enclosures_.push_back(*enclosure);
    const Ending ending = run(block);
    enclosures_.resize(depth);
    return ending;
  }

  /// After `if (a) return`, the rest of the function stands under `not a`.
  Ending run_at_run_time(const Branch& branch) {
    const GridAxes axes = flow_.axes_of(branch.condition);
    const Enclosure if_true{Enclosure::Kind::IfTrue, branch.condition, axes};
    const Enclosure if_false{Enclosure::Kind::IfFalse, branch.condition, axes};
    const Ending then = run_within(branch.then, if_true);
    const Ending otherwise = run_within(branch.otherwise, if_false);
    if (then.always_returns && !otherwise.may_return)
      enclosures_.push_back(if_false);
    else if (otherwise.always_returns && !then.may_return)
      enclosures_.push_back(if_true);
    else if (then.may_return || otherwise.may_return)
      enclosures_.push_back({Enclosure::Kind::Unknown, {}, axes});
    return {then.may_return || otherwise.may_return,
            then.always_returns && otherwise.always_returns};
  }

  Ending run_static(const Branch& branch) {
    const llvm::SaveAndRestore stage(stage_, std::max(stage_, branch.stage));
    const std::size_t depth = enclosures_.size();
    if (branch.stage == Branch::Stage::Unknown)
      enclosures_.push_back({Enclosure::Kind::Unknown});
    const auto run_arm = [&](const Block& arm) {
      const std::size_t before = enclosures_.size();
      const Ending ending = run(arm);
      // The guard that an early return leaves in one arm does not hold in the other.
      for (Enclosure& left : std::span(enclosures_).subspan(before))
        left.kind = Enclosure::Kind::Unknown;
      return ending;
    };
    const Ending then = run_arm(branch.then);
    const Ending otherwise = run_arm(branch.otherwise);
    if (!then.may_return && !otherwise.may_return)
      enclosures_.resize(depth);
    return {then.may_return || otherwise.may_return,
            then.always_returns && otherwise.always_returns};
  }

  Ending run(OpId id, const Loop& loop) {
    Enclosure enclosure{Enclosure::Kind::Loop, id, flow_.axes_of(id)};
    if (loop.range)
      enclosure.axes |= flow_.axes_of(loop.range->stop);
    const Ending ending = run_within(loop.body, enclosure);
    if (ending.may_return)
      enclosures_.push_back({Enclosure::Kind::Unknown});
    return {ending.may_return};
  }

  TileFlow& flow_;
  const Body& body_;
  std::vector<Enclosure> enclosures_;
  Branch::Stage stage_ = Branch::Stage::RunTime;
};

} // namespace

TileFlow::TileFlow(const Body& of, SizeTable& sizes)
    : body(of), axes(of.operations.size()), is_from_load(of.operations.size()) {
  std::ranges::generate(lanes, [&] { return sizes.symbol("?", {.low = 0}); });
  Walker(*this).run(body.block);
}

void TileFlow::for_each_source(OpId value, llvm::function_ref<void(OpId, bool)> visit) const {
  llvm::SmallVector<std::pair<OpId, unsigned>> pending{{value, 0}};
  llvm::SmallDenseSet<std::pair<OpId, unsigned>, 32> seen;
  while (!pending.empty()) {
    const auto [id, is_changed] = pending.pop_back_val();
    if (!is_from_load[index_of(id)] || !seen.insert({id, is_changed}).second)
      continue;
    if (body[id].as<Load>())
      visit(id, is_changed != 0);
    const unsigned is_changed_here = is_changed != 0 || !is_idempotent(body, body[id]) ? 1 : 0;
    for_each_ingredient(body[id],
                        [&](OpId operand) { pending.emplace_back(operand, is_changed_here); });
  }
}

bool TileFlow::may_hide_store(BufferId buffer) const {
  const auto may_be_it = [&](BufferId one) {
    return one == buffer || body[one].scope == Buffer::Scope::Unknown;
  };
  return has_hidden_store && std::ranges::any_of(body.operations, [&](const Operation& operation) {
           if (const auto* opaque = operation.as<Opaque>())
             return std::ranges::any_of(opaque->buffers, may_be_it);
           const Access* access = access_of(operation);
           return access && !operation.as<Load>() &&
                  body[access->buffer].scope == Buffer::Scope::Unknown;
         });
}

} // namespace kernlint::analyses
