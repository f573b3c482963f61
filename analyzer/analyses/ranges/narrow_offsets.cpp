#include "analyzer/analyses/ranges/narrow_offsets.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/values.h"
#include "analyzer/ir/walk.h"

#include <llvm/ADT/SetVector.h>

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

/// The products that are added up to an address.
std::vector<ir::OpId> products_in(const ir::Body& body, ir::OpId address) {
  std::vector<ir::OpId> products;
  llvm::SmallSetVector<ir::OpId, 16> terms;
  terms.insert(address);
  for (std::size_t next = 0; next < terms.size(); ++next) {
    const ir::Operation& term = body[terms[next]];
    const auto* compute = term.as<ir::Compute>();
    if (compute && compute->op == ir::Operator::Multiply)
      products.push_back(terms[next]);
    else if (const auto* carried = term.as<ir::Carried>())
      terms.insert(carried->value);
    else if ((compute && compute->op == ir::Operator::Add) || term.as<ir::Broadcast>() ||
             term.as<ir::Rearrange>())
      ir::for_each_operand(term, [&](ir::OpId operand) { terms.insert(operand); });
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
    const bool is_lane = std::ranges::count(values.flow.lanes, id, &Size::atom) > 0;
    return is_lane ? std::optional<std::int64_t>(0) : std::nullopt;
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

/// Whether it scales by a stride that the host has asked the tensor for.
bool scales_by_stride(TileValues& values, const TileValues::Access& access, ir::OpId product) {
  const Tensor& tensor = values.kernel.tiles->arguments[ir::index_of(access.buffer)].tensor;
  return std::ranges::any_of(tensor.strided_axes, [&](const Tensor::Axis& axis) {
    return axis.stride.atom() && mentions(values.index_of(product), axis.stride);
  });
}

} // namespace

std::vector<NarrowOffset> find_narrow_offsets(KernelAnalysis& analysis) {
  if (!analysis.kernel.tiles || analysis.kernel.is_doubtful)
    return {};
  TileValues& values = *analysis.tiles();
  const ir::Body& body = values.body;
  const std::vector<bool> is_narrow = narrow_operations(body);
  std::vector<NarrowOffset> found;
  for (const TileValues::Access& access : values.accesses()) {
    const std::vector<ir::OpId> products = products_in(body, access.operands.address);
    const auto wide = std::ranges::find_if(products, [&](ir::OpId one) {
      return body[one].type == dtypes::int64 && scales_by_stride(values, access, one);
    });
    for (const ir::OpId product : products) {
      const GridAxes axes = values.flow.axes_of(product);
      if (!is_narrow[ir::index_of(product)] || axes == 0)
        continue;
      NarrowOffset offset{body[product].span, access.operation->span, body[access.buffer].name};
      if (const auto last = value_in_last_program(values, values.index_of(product));
          last > INT32_MAX && is_unguarded(values, access, axes))
        offset.overflow = last;
      if (wide != products.end() && scales_by_stride(values, access, product))
        offset.wide_sibling = body[*wide].span;
      if (offset.overflow || grows_freely(values, values.index_of(product)))
        found.push_back(std::move(offset));
    }
  }
  return found;
}

} // namespace kernlint::analyses
