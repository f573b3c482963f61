#include "analyzer/analyses/races/fences.h"

#include "analyzer/analyses/symbolic/summary.h"
#include "analyzer/ir/walk.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::analyses {
namespace {

using Order = std::span<const ir::OpId>;

class FenceSearch {
public:
  explicit FenceSearch(const Summary& summary) : summary_(summary), body_(summary.kernel.body) {
    ir::walk(body_, body_.block, [&](ir::OpId id) { order_.push_back(id); });
  }

  std::vector<MissingFence> run() const {
    std::vector<MissingFence> found;
    for (std::size_t at = 0; at < order_.size(); ++at) {
      const auto* atomic = body_[order_[at]].as<ir::Atomic>();
      if (!atomic || !is_global(atomic->access) || atomic->is_for_block)
        continue;
      const Order before = Order(order_).first(at);
      const Order after = Order(order_).subspan(at + 1);
      const Order locked = since_lock(before, order_[at]);
      if (locked.empty() && !is_counted_to_the_end(order_[at], after))
        continue;
      if (auto missing = find_unfenced(locked.empty() ? before : locked, order_[at],
                                       locked.empty() ? after : locked, !locked.empty());
          missing && std::ranges::count(found, missing->store, &MissingFence::store) == 0)
        found.push_back(std::move(*missing));
    }
    return found;
  }

private:
  bool is_global(const ir::Access& access) const {
    return body_[access.buffer].scope == ir::Buffer::Scope::Launch;
  }

  /// If `release` gives back a lock, what has run since a tested exchange took it.
  Order since_lock(Order before, ir::OpId release) const {
    const ir::Atomic& giving = *body_[release].as<ir::Atomic>();
    for (std::size_t at = before.size(); at-- > 0;) {
      const auto* taking = body_[before[at]].as<ir::Atomic>();
      if (!taking || taking->access.buffer != giving.access.buffer)
        continue;
      const bool is_lock = is_one_of(taking->update, "cas exch compare exchange") &&
                           is_one_of(giving.update, "cas exch exchange store") &&
                           summary_.structure[before[at]].is_used &&
                           !summary_.structure[release].is_used;
      return is_lock ? before.subspan(at) : Order();
    }
    return {};
  }

  /// Whether it counts on one counter for the whole grid, and the count is tested for equality, as
  /// by the last block to finish.
  bool is_counted_to_the_end(ir::OpId counter, Order after) const {
    const Summary::Access* access = summary_.access_at(counter);
    if (!is_one_of(body_[counter].as<ir::Atomic>()->update, "add inc sub dec") || !access ||
        !access->index || !summary_.index_symbols(*access).empty())
      return false;
    std::set<ir::OpId> values{counter};
    std::set<ir::VariableId> variables;
    for (const ir::OpId id : after) {
      const auto* compute = body_[id].as<ir::Compute>();
      const auto* read = body_[id].as<ir::Read>();
      bool is_derived = read && variables.contains(read->variable);
      ir::for_each_operand(body_[id],
                           [&](ir::OpId operand) { is_derived |= values.contains(operand); });
      if (!is_derived)
        continue;
      if (compute && compute->op == ir::Operator::Equal)
        return true;
      if (const auto* write = body_[id].as<ir::Write>())
        variables.insert(write->variable);
      else if (compute || read)
        values.insert(id);
    }
    return false;
  }

  /// Under a lock each thread reads what the last one wrote. After a signal it reads the elements
  /// of others, and so by another index.
  bool is_read_by_others(ir::OpId store, Order readers, bool is_lock) const {
    const Summary::Access* written = summary_.access_at(store);
    return written && written->index && std::ranges::any_of(readers, [&](ir::OpId id) {
             const Summary::Access* read =
                 body_[id].as<ir::Load>() ? summary_.access_at(id) : nullptr;
             return read && read->buffer == written->buffer && read->index &&
                    (is_lock || read->index != written->index);
           });
  }

  std::optional<MissingFence> find_unfenced(Order writers, ir::OpId release, Order readers,
                                            bool is_lock) const {
    Span small_fence;
    for (const ir::OpId id : llvm::reverse(writers)) {
      const auto* opaque = body_[id].as<ir::Opaque>();
      const auto* barrier = body_[id].as<ir::Barrier>();
      if (opaque && opaque->is_block_fence)
        small_fence = body_[id].span;
      else if ((opaque && opaque->effect >= ir::Opaque::Effect::Order) ||
               (barrier && barrier->is_for_grid))
        break;
      const auto* store = body_[id].as<ir::Store>();
      if (store && is_global(store->access) &&
          store->access.buffer != ir::access_of(body_[release])->buffer &&
          is_read_by_others(id, readers, is_lock))
        return {{body_[id].span, body_[store->access.buffer].name, body_[release].span, is_lock,
                 small_fence}};
    }
    return std::nullopt;
  }

  const Summary& summary_;
  const ir::Body& body_;
  std::vector<ir::OpId> order_;
};

} // namespace

std::vector<MissingFence> find_missing_fences(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  const bool has_one_block =
      kernel.launch && kernel.launch->grid && element_count(*kernel.launch->grid) == 1;
  const auto is_atomic = [](const ir::Operation& operation) {
    return operation.as<ir::Atomic>() != nullptr;
  };
  const Summary* summary = !has_one_block && std::ranges::any_of(kernel.body.operations, is_atomic)
                               ? analysis.summary()
                               : nullptr;
  return summary ? FenceSearch(*summary).run() : std::vector<MissingFence>();
}

} // namespace kernlint::analyses
