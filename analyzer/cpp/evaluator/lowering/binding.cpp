// Binding a lowered kernel to one launch.
#include "analyzer/cpp/evaluator/lowering/binding.h"

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/ir/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::cpp {
namespace {

ir::Substitution substitution_for(Context& cx, const LoweredKernel& lowered,
                                  const Signature& launch) {
  ir::Substitution sizes(cx.sizes, lowered.lowering.body, lowered.parameters, launch.sizes);
  for (const Lowering::Counter& counter : lowered.lowering.counters)
    bind_counter(counter, sizes);
  return sizes;
}

/// Turns each operation whose value is a constant at this launch into that constant, and drops the
/// constants that nothing uses any more.
void fold_constants(const Lowering& lowering, ir::Substitution& sizes, ir::Body& body) {
  const BudgetWatch ignored;
  for (const auto& [id, size] : lowering.sizes) {
    if (const Size value = sizes(size); value.constant())
      body.operations[static_cast<std::size_t>(id)].node = ir::Integer{value};
  }
  std::vector<bool> is_used(body.operations.size());
  ir::walk(body, body.block, [&](ir::OpId id) {
    ir::for_each_operand(
        body[id], [&](ir::OpId operand) { is_used[static_cast<std::size_t>(operand)] = true; });
  });
  const auto drop_unused = [&](ir::Block& block) {
    std::erase_if(block, [&](ir::OpId id) {
      const auto* number = body[id].as<ir::Integer>();
      return number && number->value.constant() && !is_used[static_cast<std::size_t>(id)];
    });
  };
  drop_unused(body.block);
  for (ir::Operation& operation : body.operations) {
    if (auto* branch = std::get_if<ir::Branch>(&operation.node)) {
      drop_unused(branch->then);
      drop_unused(branch->otherwise);
    } else if (auto* loop = std::get_if<ir::Loop>(&operation.node)) {
      drop_unused(loop->body);
    } else if (auto* call = std::get_if<ir::Call>(&operation.node)) {
      drop_unused(call->body);
    }
  }
}

/// Whether the launch is the first use of the local variable that got the memory when it was made.
bool is_unwritten_at(const Context& cx, const Allocation& allocation, Span launch) {
  const Function& function = enclosing_function(cx);
  const Span extent = cx.unit.span(function.extent);
  if (!allocation.starts_unwritten || allocation.is_merged ||
      allocation.holder == VariableId::None ||
      cx.unit[allocation.holder].storage != Variable::Storage::Local || !extent.contains(launch) ||
      !extent.contains(allocation.origin))
    return false;
  // In a loop, a later use can run first if a branch puts the launch off.
  std::uint32_t earlier_end = launch.begin;
  walk(cx.unit, cx.unit[function.body], [&](const Node& node) {
    const auto holds_launch = [&](const Node& inner) {
      return inner.kind == Node::Kind::If && cx.unit.span(inner).contains(launch);
    };
    if ((node.kind == Node::Kind::Loop || node.kind == Node::Kind::ForEach) &&
        !cx.unit.span(node).contains(allocation.origin) && contains(cx.unit, node, holds_launch))
      earlier_end = std::max(earlier_end, cx.unit.span(node).end);
    return true;
  });
  bool is_passed = false;
  const bool has_other_use = contains(cx.unit, cx.unit[function.body], [&](const Node& node) {
    if (node.kind != Node::Kind::Variable || node.variable != allocation.holder)
      return false;
    const Span use = cx.unit.span(node);
    is_passed |= launch.contains(use);
    return use.begin < earlier_end && !launch.contains(use) && !allocation.origin.contains(use);
  });
  return is_passed && !has_other_use;
}

void describe_buffers(const Context& cx, const Lowering& lowering, Binding& binding,
                      ir::Kernel& kernel) {
  for (const auto& [key, id] : lowering.buffers) {
    const Allocation* allocation = binding(key.first);
    if (!allocation)
      continue;
    ir::Buffer& buffer = kernel.body.buffers[static_cast<std::size_t>(id)];
    // Memory that is accessed as two types has a buffer for each.
    const auto is_same = [&, own = key.first](const auto& entry) {
      return entry.first.first == own;
    };
    if (kernel.launch && is_unwritten_at(cx, *allocation, kernel.launch->span) &&
        std::ranges::count_if(lowering.buffers, is_same) == 1)
      buffer.contents = Contents::Unwritten;
    buffer.origin = allocation->origin;
    if (!lowering.names.contains(key.first) && !allocation->name.empty())
      buffer.name = allocation->name;
  }
}

void change_host_state(Context& cx, const LoweredKernel& lowered, const Signature& launch,
                       Binding& binding) {
  for (const auto& [id, cell] : llvm::zip(launch.cells, lowered.root.cells))
    cx.cells[static_cast<std::size_t>(id)].is_escaped |= cell.is_escaped;
  // A device has its own copy of all that it is given.
  if (lowered.root.side == Side::Device)
    return;
  for (const Place& output : lowered.outputs)
    poke(cx, binding(output), {});
}

} // namespace

Binding::Binding(Context& cx, const ir::Kernel& kernel, ir::Substitution& sizes, const Root& root,
                 std::span<Allocation* const> allocations, std::span<const CellId> cells)
    : cx_(&cx), kernel_(&kernel), sizes_(&sizes), cells_(cells) {
  for (const auto& [actual, stand_in] : llvm::zip(allocations, root.allocations)) {
    allocations_[&stand_in] = actual;
    // Memory that no variable of the host holds is named after the first of the kernel's.
    if (actual->name.empty())
      actual->name = stand_in.name;
  }
}

Allocation* Binding::operator()(Allocation* allocation) {
  if (!kernel_ || !allocation)
    return allocation;
  Allocation*& bound = allocations_[allocation];
  if (!bound) {
    bound = &cx_->allocations.emplace_back(*allocation);
    if (bound->shape)
      bound->shape = (*sizes_)(*bound->shape);
  }
  return bound;
}

Place Binding::operator()(Place place) {
  if (!kernel_)
    return place;
  const BudgetWatch ignored;
  place.cell = cells_[static_cast<std::size_t>(place.cell)];
  place.allocation = (*this)(place.allocation);
  for (std::size_t axis = 0; place.subscripts && axis < place.subscripts->size(); ++axis)
    (*place.subscripts)[axis] = integer((*this)((*place.subscripts)[axis].size()));
  return place;
}

bool fits_launch(Context& cx, const LoweredKernel& lowered, const Signature& launch) {
  const BudgetWatch ignored;
  ir::Substitution sizes = substitution_for(cx, lowered, launch);
  return llvm::all_of(lowered.lowering.decisions, [&](const Lowering::Decision& decision) {
    return decision.question(sizes) == decision.answer;
  });
}

void bind_launch(Context& cx, const LoweredKernel& lowered, const Signature& launch,
                 ir::Kernel& kernel) {
  const Lowering& lowering = lowered.lowering;
  const BudgetWatch watch;
  ir::Substitution sizes = substitution_for(cx, lowered, launch);
  Binding binding(cx, kernel, sizes, lowered.root, launch.allocations, launch.cells);
  kernel.body = ir::bind(lowering.body, sizes);
  kernel.spent = graver(lowered.spent, spent_budget());
  fold_constants(lowering, sizes, kernel.body);
  describe_buffers(cx, lowering, binding, kernel);
  for (const Lowering::Deferred& deferred : lowering.deferred) {
    const llvm::SaveAndRestore side(cx.side, lowered.root.side);
    const llvm::SaveAndRestore dependent(cx.is_in_dependent_if,
                                         cx.is_in_dependent_if || deferred.is_in_dependent_if);
    deferred.action(cx, binding);
  }
  change_host_state(cx, lowered, launch, binding);
}

} // namespace kernlint::cpp
