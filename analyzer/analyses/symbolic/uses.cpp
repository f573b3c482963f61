// Each value gets the innermost arm that holds all its uses. Arithmetic and variables only pass a
// value on, so their uses count as its own.
#include "analyzer/analyses/symbolic/uses.h"

#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

class UseFinder {
public:
  explicit UseFinder(const ir::Body& body)
      : body_(body), homes_(body.operations.size()), uses_(homes_.size()),
        variable_uses_(body.variables.size()) {
    place(body.block, 0);
    do {
      has_changed_ = false;
      for (const ir::OpId id : llvm::reverse(order_))
        pass_back(id);
    } while (has_changed_);
  }

  /// The first operation of the arm, if the value is made outside it.
  std::optional<ir::OpId> sole_arm(ir::OpId id) const {
    const Use use = uses_[index_of(id)];
    const bool is_apart = use && common_arm(*use, homes_[index_of(id)]) != *use;
    return is_apart ? std::optional(arms_[*use].first) : std::nullopt;
  }

private:
  struct Arm {
    std::size_t parent = 0;
    ir::OpId first = {};
  };
  /// An index into `arms_`, or nothing while no use is known.
  using Use = std::optional<std::size_t>;

  void place(const ir::Block& block, std::size_t arm) {
    for (const ir::OpId id : block) {
      order_.push_back(id);
      homes_[index_of(id)] = arm;
      ir::for_each_block(body_[id], [&](const ir::Block& inner) {
        const bool is_arm = body_[id].as<ir::Branch>() && !inner.empty();
        if (is_arm)
          arms_.push_back({arm, inner.front()});
        place(inner, is_arm ? arms_.size() - 1 : arm);
      });
    }
  }

  /// An arm comes after those that hold it.
  std::size_t common_arm(std::size_t one, std::size_t other) const {
    while (one != other) {
      std::size_t& later = one > other ? one : other;
      later = arms_[later].parent;
    }
    return one;
  }

  void add(Use& uses, Use more) {
    const Use both = uses && more ? common_arm(*uses, *more) : uses ? uses : more;
    has_changed_ |= std::exchange(uses, both) != both;
  }

  void pass_back(ir::OpId id) {
    const ir::Operation& operation = body_[id];
    const auto* opaque = operation.as<ir::Opaque>();
    Use use = homes_[index_of(id)];
    if (const auto* read = operation.as<ir::Read>())
      add(variable_uses_[index_of(read->variable)], uses_[index_of(id)]);
    else if (const auto* write = operation.as<ir::Write>())
      use = variable_uses_[index_of(write->variable)];
    else if (operation.as<ir::Compute>() || (opaque && opaque->effect == ir::Opaque::Effect::Pure))
      use = uses_[index_of(id)];
    ir::for_each_operand(operation, [&](ir::OpId operand) { add(uses_[index_of(operand)], use); });
  }

  const ir::Body& body_;
  /// The first stands for the whole body.
  std::vector<Arm> arms_{1};
  std::vector<ir::OpId> order_;
  /// By operation: the arm that holds it.
  std::vector<std::size_t> homes_;
  std::vector<Use> uses_;
  std::vector<Use> variable_uses_;
  bool has_changed_ = false;
};

} // namespace

void find_sole_uses(Structure& structure) {
  std::optional<UseFinder> finder;
  for (auto&& [position, operation] : llvm::enumerate(structure.body.operations)) {
    const auto* load = operation.as<ir::Load>();
    if (!load || !structure.is_shared_and_written(load->access.buffer))
      continue;
    if (!finder)
      finder.emplace(structure.body);
    if (const auto arm = finder->sole_arm(static_cast<ir::OpId>(position))) {
      structure.traits[position].used_in = arm;
      structure.traits[index_of(*arm)].starts_using_arm = true;
    }
  }
}

} // namespace kernlint::analyses
