#include "analyzer/analyses/simulation/slice.h"

#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using ir::OpId;

/// Whether a branch on its value may order one thread after another.
bool may_synchronise(const ir::Operation& operation) {
  const auto* load = operation.as<ir::Load>();
  const auto* opaque = operation.as<ir::Opaque>();
  return operation.as<ir::Atomic>() || (load && load->access.is_volatile) ||
         (opaque && opaque->effect >= ir::Opaque::Effect::Order);
}

class Slicer {
public:
  Slicer(const Structure& structure, AccessFilter is_watched, bool with_values)
      : structure_(structure), body_(structure.body), is_watched_(is_watched),
        with_values_(with_values), roles_(body_.operations.size()), parents_(roles_.size()),
        writes_(body_.variables.size()) {}

  Slice run() && {
    survey(body_.block, {});
    if (has_synchronisation_)
      std::ranges::for_each(tests_, [&](OpId test) { need(test); });
    while (!pending_.empty())
      follow(pending_.pop_back_val());
    return std::move(roles_);
  }

private:
  /// The innermost constructs around a block.
  struct Place {
    std::optional<OpId> parent;
    std::optional<OpId> loop;
    std::optional<OpId> call;
  };

  void survey(const ir::Block& block, const Place& place) {
    for (const OpId id : block) {
      const ir::Operation& operation = body_[id];
      parents_[index_of(id)] = place.parent;
      has_synchronisation_ |= structure_[id].is_used && may_synchronise(operation);
      classify(id, place);
      const Place inner{id, operation.as<ir::Loop>() ? id : place.loop,
                        operation.as<ir::Call>() ? id : place.call};
      ir::for_each_block(operation, [&](const ir::Block& part) { survey(part, inner); });
    }
  }

  void classify(OpId id, const Place& place) {
    using Kind = ir::Exit::Kind;
    const ir::Operation& operation = body_[id];
    const auto* opaque = operation.as<ir::Opaque>();
    if (const auto* write = operation.as<ir::Write>()) {
      writes_[index_of(write->variable)].push_back(id);
    } else if (const auto* exit = operation.as<ir::Exit>()) {
      const std::optional<OpId> left = exit->kind == Kind::Raise    ? std::nullopt
                                       : exit->kind == Kind::Return ? place.call
                                                                    : place.loop;
      left ? exits_[*left].push_back(id) : need(id);
    } else if (operation.as<ir::Branch>() || operation.as<ir::Loop>()) {
      tests_.push_back(id);
    } else if (ir::access_of(operation) && (!is_watched_ || is_watched_(id))) {
      need(id);
      roles_[index_of(id)] = Role::Logged;
    } else if (operation.as<ir::Barrier>() || operation.as<ir::Assume>() ||
               (opaque && opaque->effect >= ir::Opaque::Effect::Order)) {
      need(id);
    }
  }

  void need(OpId id) {
    if (Role& role = roles_[index_of(id)]; role == Role::Skipped) {
      role = Role::Run;
      pending_.push_back(id);
    }
  }

  void follow(OpId id) {
    const auto need_one = [&](OpId other) { need(other); };
    const ir::Operation& operation = body_[id];
    if (const std::optional<OpId> parent = parents_[index_of(id)])
      need(*parent);
    if (const std::optional<OpId> arm = structure_[id].used_in; arm && with_values_)
      need(*parents_[index_of(*arm)]);
    if (const auto exits = exits_.find(id); exits != exits_.end())
      std::ranges::for_each(exits->second, need_one);
    if (const auto* read = operation.as<ir::Read>())
      std::ranges::for_each(std::exchange(writes_[index_of(read->variable)], {}), need_one);
    const auto* store = operation.as<ir::Store>();
    ir::for_each_operand(operation, [&](OpId operand) {
      if (!store || with_values_ || is_subscript(store->access, operand))
        need(operand);
    });
  }

  static bool is_subscript(const ir::Access& access, OpId operand) {
    return access.subscripts &&
           std::ranges::count(*access.subscripts, operand, &ir::Subscript::start) > 0;
  }

  const Structure& structure_;
  const ir::Body& body_;
  AccessFilter is_watched_;
  bool with_values_;
  Slice roles_;
  std::vector<std::optional<OpId>> parents_;
  /// By variable: its writes, until some read of it is needed.
  std::vector<std::vector<OpId>> writes_;
  /// By loop or call: the jumps that leave it, or go to its next iteration.
  std::map<OpId, std::vector<OpId>> exits_;
  /// The branches and the loops.
  std::vector<OpId> tests_;
  bool has_synchronisation_ = false;
  llvm::SmallVector<OpId> pending_;
};

} // namespace

Slice slice_of(const Structure& structure, AccessFilter is_watched, bool with_values) {
  return Slicer(structure, is_watched, with_values).run();
}

} // namespace kernlint::analyses
