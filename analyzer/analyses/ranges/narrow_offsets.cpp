#include "analyzer/analyses/ranges/narrow_offsets.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/symbolic/limits.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/ir/walk.h"

#include <llvm/ADT/MapVector.h>

#include <bit>

namespace kernlint::analyses {
namespace {

/// By operation: whether it is an integer of at most 32 bits, whatever the caller passes.
std::vector<bool> narrow_operations(const ir::Body& body) {
  std::vector<bool> is_narrow(body.operations.size());
  for (const auto [position, operation] : llvm::enumerate(body.operations)) {
    const auto* compute = operation.as<ir::Compute>();
    bool result = operation.as<ir::Integer>() || operation.as<ir::Argument>() ||
                  operation.as<ir::Lanes>() || operation.as<ir::Broadcast>() ||
                  operation.as<ir::Rearrange>() || operation.as<ir::Loop>() ||
                  (compute && compute->op != ir::Operator::Cast);
    ir::for_each_operand(operation,
                         [&](ir::OpId operand) { result &= is_narrow[ir::index_of(operand)]; });
    is_narrow[position] = operation.type.is_known() && !operation.type.weak
                              ? operation.type.is_integer() && operation.type.bits <= 32
                              : result;
  }
  return is_narrow;
}

/// The products that are added up to an address, each with the conversion to 64 bits around it.
std::vector<std::pair<ir::OpId, Span>> products_in(const ir::Body& body, ir::OpId address) {
  std::vector<std::pair<ir::OpId, Span>> products;
  llvm::SmallMapVector<ir::OpId, Span, 16> terms;
  terms.insert({address, {}});
  for (std::size_t next = 0; next < terms.size(); ++next) {
    const auto [id, widening] = terms.begin()[next];
    const ir::Operation& term = body[id];
    const auto* compute = term.as<ir::Compute>();
    if (compute && compute->op == ir::Operator::Multiply)
      products.emplace_back(id, widening);
    else if (const auto* carried = term.as<ir::Carried>())
      terms.insert({carried->value, widening});
    else if (compute && compute->op == ir::Operator::Cast && term.type == dtypes::int64)
      terms.insert({compute->operands.front(),
                    body[compute->operands.front()].type == dtypes::int64 ? Span() : term.span});
    else if ((compute && compute->op == ir::Operator::Add) || term.as<ir::Broadcast>() ||
             term.as<ir::Rearrange>())
      ir::for_each_operand(
          term, [&, span = widening](ir::OpId operand) { terms.insert({operand, span}); });
  }
  return products;
}

/// Its value in the first lane of the last program.
std::optional<std::int64_t> value_in_last_program(const TileValues& values, Size product) {
  return evaluate(product, [&](AtomId id) -> std::optional<std::int64_t> {
    for (const auto& [axis, count] : llvm::zip(values.flow.grid, values.counts)) {
      if (axis.id.atom() == id)
        return (count - 1).constant();
    }
    return values.flow.is_lane(id) ? std::optional<std::int64_t>(0) : std::nullopt;
  });
}

/// Whether no condition or mask can keep the last program from the access.
bool is_unguarded(TileValues& values, const TileValues::Access& access, GridAxes axes) {
  const GridAxes masked = access.operands.mask ? values.flow.axes_of(*access.operands.mask) : 0;
  return (masked & axes) == 0 &&
         std::ranges::all_of(access.place->enclosures, [&](const TileFlow::Enclosure& one) {
           return one.kind == TileFlow::Enclosure::Kind::Loop && (one.axes & axes) == 0;
         });
}

/// Whether an id in it is multiplied by a size that the launch leaves open.
bool grows_freely(const TileValues& values, Size product) {
  const auto is_id = [&](AtomId id) {
    return std::ranges::any_of(values.flow.grid, [&](auto& axis) { return axis.id.atom() == id; });
  };
  return std::ranges::any_of(terms_with(product, is_id).terms(), [&](const Summand& term) {
    return std::ranges::any_of(
        term.first, [&](AtomId id) { return values.local_part(values.sizes.size_of(id)) == 0; });
  });
}

/// Whether it only numbers the blocks, as `row * columns` does under a grid of rows by columns. No
/// grid has 2^31 of them.
bool numbers_blocks(const TileValues& values, Size product) {
  return std::ranges::any_of(values.flow.grid, [&](const TileFlow::GridAxis& axis) {
    return std::ranges::any_of(values.counts,
                               [&](Size count) { return product == axis.id * count; });
  });
}

Size reach_of(TileValues& values, const TileValues::Access& access, Size product) {
  std::vector<Size> slacks;
  for (const Literal& literal : values.mask_of(access).literals)
    slacks.push_back(-1 - literal.value);
  for (const auto& [axis, count] : llvm::zip(values.flow.grid, values.counts))
    slacks.push_back(count - 1 - axis.id);
  return leading_terms(
      largest_value(product, slacks, [&](AtomId id) { return values.is_local(id); }));
}

/// Whether it scales by a stride that the host has asked the tensor for.
bool scales_by_stride(TileValues& values, const TileValues::Access& access, ir::OpId product) {
  const Tensor& tensor = values.kernel.tiles->arguments[ir::index_of(access.buffer)].tensor;
  return std::ranges::any_of(tensor.strided_axes, [&](const Tensor::Axis& axis) {
    return axis.stride.atom() && mentions(values.index_of(product), axis.stride);
  });
}

std::vector<NarrowOffset> narrow_offsets_of(TileValues& values) {
  const ir::Body& body = values.body;
  const std::vector<bool> is_narrow = narrow_operations(body);
  std::vector<NarrowOffset> found;
  for (const TileValues::Access& access : values.accesses()) {
    const auto products = products_in(body, access.operands.address);
    const auto wide = std::ranges::find_if(products, [&](const auto& one) {
      return body[one.first].type == dtypes::int64 && scales_by_stride(values, access, one.first);
    });
    for (const auto& [product, widening] : products) {
      const GridAxes axes = values.flow.axes_of(product);
      if (!is_narrow[ir::index_of(product)] || axes == 0)
        continue;
      const Size value = values.index_of(product);
      NarrowOffset offset{body[product].span, access.operation->span, body[access.buffer].name};
      if (const auto last = value_in_last_program(values, value);
          last > INT32_MAX && is_unguarded(values, access, axes))
        offset.overflow = last;
      if (!offset.overflow && (!grows_freely(values, value) || numbers_blocks(values, value)))
        continue;
      if (wide != products.end() && scales_by_stride(values, access, product))
        offset.wide_sibling = body[wide->first].span;
      if (widening.contains(offset.product) && scales_by_stride(values, access, product))
        offset.late_widening = widening;
      else if (widening && !offset.overflow)
        continue;
      offset.is_scalar = access.shape && access.shape->empty();
      offset.reach = reach_of(values, access, value);
      // The offsets of a block pointer must have 32 bits.
      if (std::has_single_bit(axes) && values.flow.block_pointers.empty())
        offset.id = values.flow.grid[std::countr_zero(axes)].id_read;
      found.push_back(std::move(offset));
    }
  }
  return found;
}

/// Whether a block's id in it is multiplied by an input other than the width of a block.
bool grows_freely(const Summary& summary, Size product) {
  return std::ranges::any_of(thread_axes(summary), [&](const ThreadAxis& axis) {
    const Size factor = divide_terms(product, axis.id).quotient;
    const auto is_other_count = [&](const ThreadAxis& other) { return factor == other.count; };
    return !factor.constant() && factor != axis.width && local_part(summary, factor) == 0 &&
           divide_terms(factor, axis.width).quotient.constant().value_or(0) == 0 &&
           std::ranges::none_of(thread_axes(summary), is_other_count);
  });
}

std::vector<NarrowOffset> narrow_offsets_of(const Summary& summary) {
  const ir::Body& body = summary.kernel.body;
  std::vector<NarrowOffset> found;
  for (const auto& [product, value] : summary.products) {
    if (!body[product].type.is_integer() || body[product].type.bits > 32 ||
        !grows_freely(summary, value))
      continue;
    const auto user = std::ranges::find_if(summary.accesses, [&, op = product, term = value](
                                                                 const Summary::Access& access) {
      return access.op > op && body[access.buffer].scope == ir::Buffer::Scope::Launch &&
             access.index && access.index->size() == 1 && has_terms(access.index->front(), term);
    });
    if (user != summary.accesses.end())
      found.push_back({.product = body[product].span,
                       .access = body[user->op].span,
                       .buffer = body[user->buffer].name,
                       .reach = leading_terms(largest_at(summary, *user, value))});
  }
  return found;
}

} // namespace

std::vector<NarrowOffset> find_narrow_offsets(KernelAnalysis& analysis) {
  if (analysis.kernel.tiles && !analysis.kernel.is_doubtful)
    return narrow_offsets_of(*analysis.tiles());
  return analysis.summary() ? narrow_offsets_of(*analysis.summary()) : std::vector<NarrowOffset>();
}

} // namespace kernlint::analyses
