#include "analyzer/analyses/padding/reductions.h"

#include "analyzer/analyses/padding/padding.h"
#include "analyzer/analyses/tiles/layout.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using Function = ir::Reduce::Function;
using ir::Operator;

bool is_harmful(const Padding& padding, Function function, DType type) {
  if (function == Function::Sum)
    return padding.value != 0;
  // Integers are mostly counts, for whose maximum 0 is as good a start as any.
  const bool is_minimum = function == Function::Min || function == Function::ArgMin;
  return padding.value == 0 && padding.is_raw && (is_minimum || !type.is_integer());
}

/// Whether the index comes from a loop whose length follows the block's id, as the loop over the
/// earlier keys in causal attention does. It may never get to the last tile.
bool ends_at_own_tile(TileValues& values, ir::OpId reduction, const Limit& limit) {
  const auto place = std::ranges::find(values.flow.reductions, reduction, &TileFlow::Place::op);
  return std::ranges::any_of(place->enclosures, [&](const TileFlow::Enclosure& one) {
    if (one.kind != TileFlow::Enclosure::Kind::Loop)
      return false;
    const auto [iteration, count] = values.iterations_of(one.op);
    return mentions(limit.index, iteration) && values.local_part(count) != 0 &&
           !mentions(count, limit.extent);
  });
}

std::optional<Padding> harmful_padding(TileValues& values, Paddings& paddings, ir::OpId id) {
  const ir::Reduce& node = *values.body[id].as<ir::Reduce>();
  if (node.function == Function::Other || !values.body.shape_of(node.value))
    return std::nullopt;
  for (const Padding& padding : paddings.of(node.value)) {
    const auto limit = values.limit_of(padding.bound.value);
    if (is_harmful(padding, node.function, values.body[node.value].type) && limit &&
        limit->lane == node.axis.value_or(limit->lane) &&
        limit->lane < values.shape_of(node.value)->size() &&
        !ends_at_own_tile(values, id, *limit) &&
        can_be_ragged(values, id, *limit, limit->tile(*values.shape_of(node.value))))
      return padding;
  }
  return std::nullopt;
}

/// Whether a `where` in any variant may turn the padded lanes off. If none does, a variant that
/// escapes them does so by a mask that is about something else, such as a causal one.
bool may_be_masked_later(TileValues& values, const Padding& padding) {
  const Symbols of_extent = symbols_of(values.limit_of(padding.bound.value)->extent);
  const auto names_extent = [&](const Literal& literal) {
    return std::ranges::any_of(symbols_of(literal.value),
                               [&](AtomId id) { return of_extent.contains(id); });
  };
  return of_extent.empty() ||
         std::ranges::any_of(values.body.operations, [&](const ir::Operation& operation) {
           const auto* select = operation.as<ir::Select>();
           const Mask mask = select ? values.mask_of(select->operands.front()) : Mask{{}, true};
           return !mask.is_exact || std::ranges::any_of(mask.literals, names_extent);
         });
}

/// The first variant of one reduction that is at fault, if the others do not excuse it.
std::optional<ir::OpId> faulty_variant(TileValues& values, Paddings& paddings,
                                       std::span<const ir::OpId> ids) {
  const auto is_faulty = [&](ir::OpId id) {
    return harmful_padding(values, paddings, id).has_value();
  };
  const auto first = std::ranges::find_if(ids, is_faulty);
  if (first == ids.end())
    return std::nullopt;
  // Data as it was loaded differs between variants only by its fill value, which goes with a dtype.
  const Padding padding = *harmful_padding(values, paddings, *first);
  const bool are_flags_free = values.kernel.launch && !values.kernel.tiles->has_tied_flag;
  return std::ranges::all_of(ids, is_faulty) ||
                 (are_flags_free && !padding.is_raw && !may_be_masked_later(values, padding))
             ? std::optional(*first)
             : std::nullopt;
}

/// Whether the operation hands on the result of a reduction that is among its operands.
bool hands_on(const ir::Operation& operation) {
  const auto* compute = operation.as<ir::Compute>();
  return operation.as<ir::Rearrange>() || operation.as<ir::Broadcast>() ||
         operation.as<ir::Join>() || operation.as<ir::Carried>() ||
         (compute && (compute->op == Operator::Cast || compute->op == Operator::Min ||
                      compute->op == Operator::Max));
}

/// The operand of `-x` or `abs(x)`.
std::optional<ir::OpId> without_sign(const ir::Operation& operation) {
  const auto* compute = operation.as<ir::Compute>();
  const auto* apply = operation.as<ir::Apply>();
  if (compute && compute->op == Operator::Negate)
    return compute->operands.front();
  if (apply && apply->function == ir::Apply::Function::Abs)
    return apply->operands.front();
  return std::nullopt;
}

/// Whether `node` gives the same if the extreme in `results` has 0 among its values: as
/// `maximum(max(x), 0)`, `minimum(min(x), 0)` and `maximum(max(x), -min(x))` do.
bool includes_zero(TileValues& values, const ir::Compute& node, const std::set<ir::OpId>& results,
                   bool is_maximum) {
  const auto holds_in_either_order = [&](auto test) {
    return test(node.operands.front(), node.operands.back()) ||
           test(node.operands.back(), node.operands.front());
  };
  const auto clamps = [&](ir::OpId own, ir::OpId other) {
    const std::optional<double> bound = constant_of(values, other);
    return results.contains(own) && bound && (is_maximum ? *bound >= 0 : *bound <= 0);
  };
  const auto reduces = [&](std::optional<ir::OpId> id, Function function) {
    const auto* reduction = id ? values.body[*id].as<ir::Reduce>() : nullptr;
    return reduction && reduction->function == function;
  };
  const auto gives_magnitude = [&](ir::OpId high, ir::OpId low) {
    const std::optional<ir::OpId> minimum = without_sign(values.body[low]);
    const ir::OpId maximum = without_sign(values.body[high]).value_or(high);
    return reduces(maximum, Function::Max) && reduces(minimum, Function::Min) &&
           results.contains(is_maximum ? maximum : *minimum);
  };
  return (node.op == (is_maximum ? Operator::Max : Operator::Min) &&
          holds_in_either_order(clamps)) ||
         (node.op == Operator::Max && holds_in_either_order(gives_magnitude));
}

/// The assumption by which one use shows that a maximum or a minimum is no worse for its padding.
const Assumption* excusing_use(TileValues& values, const ir::Operation& user,
                               const std::set<ir::OpId>& results, bool is_maximum) {
  if (const auto* loop = user.as<ir::Loop>(); loop && loop->range)
    return is_maximum && results.contains(loop->range->stop)
               ? &assumptions::maximum_is_length_or_scale
               : nullptr;
  const auto* node = user.as<ir::Compute>();
  if (node && node->operands.size() == 2 && includes_zero(values, *node, results, is_maximum))
    return &assumptions::extreme_is_clamped_at_zero;
  if (!node ||
      std::ranges::none_of(node->operands, [&](ir::OpId one) { return results.contains(one); }))
    return nullptr;
  const ir::OpId left = node->operands.front();
  const ir::OpId right = node->operands.back();
  if (!is_maximum) {
    const bool asks_sign = (node->op == Operator::GreaterEqual || node->op == Operator::Less) &&
                           values.index_of(right) == 0;
    return asks_sign ? &assumptions::extreme_is_only_compared : nullptr;
  }
  if (node->op >= Operator::Less && node->op <= Operator::GreaterEqual)
    return &assumptions::extreme_is_only_compared;
  if (node->op == Operator::Subtract && results.contains(right) &&
      values.body[left].shape >= ir::ShapeId::First)
    return &assumptions::maximum_only_shifts;
  const bool scales = node->op == Operator::Multiply || node->op == Operator::Divide ||
                      node->op == Operator::TruncateDivide || node->op == Operator::CeilDivide;
  return scales ? &assumptions::maximum_is_length_or_scale : nullptr;
}

bool serves_as_offset(const TileValues& values, ir::OpId load) {
  bool found = false;
  for (const TileFlow::Place& place : values.flow.accesses)
    values.flow.for_each_source(
        ir::access_of(values.body[place.op])->tile->address,
        [&](ir::OpId source, bool /*is_changed*/) { found |= source == load; });
  return found;
}

const Assumption* assumption_against(TileValues& values, ir::OpId id, const Padding& padding) {
  const ir::Body& body = values.body;
  const Function function = body[id].as<ir::Reduce>()->function;
  if (function != Function::Max && function != Function::Min)
    return nullptr;
  // The other variants of the reduction stand for the same line of source.
  std::set<ir::OpId> results;
  for (std::size_t position = 0; position < body.operations.size(); ++position) {
    const ir::Operation& operation = body.operations[position];
    if (const Assumption* assumption =
            excusing_use(values, operation, results, function == Function::Max))
      return assumption;
    bool is_result = operation.as<ir::Reduce>() && operation.span == body[id].span;
    if (hands_on(operation))
      ir::for_each_operand(operation,
                           [&](ir::OpId operand) { is_result |= results.contains(operand); });
    if (is_result)
      results.insert(static_cast<ir::OpId>(position));
  }
  return function == Function::Max && serves_as_offset(values, padding.origin)
             ? &assumptions::maximum_is_length_or_scale
             : nullptr;
}

/// Whether the padding is that of a load from a tensor which another kernel with `abs` stores to.
bool loads_magnitudes(const KernelAnalysis& analysis, const Padding& padding) {
  const ir::Kernel& own = analysis.kernel;
  const ir::Access* load = ir::access_of(own.code()[padding.origin]);
  const std::size_t tensor = load ? own.tiles->arguments[ir::index_of(load->buffer)].identity : 0;
  return tensor != 0 && std::ranges::any_of(analysis.file.kernels, [&](const ir::Kernel& other) {
           const auto stores_it = [&](const ir::Operation& one) {
             return one.as<ir::Store>() &&
                    other.tiles->arguments[ir::index_of(ir::access_of(one)->buffer)].identity ==
                        tensor;
           };
           const auto is_magnitude = [](const ir::Operation& one) {
             return one.as<ir::Apply>() &&
                    one.as<ir::Apply>()->function == ir::Apply::Function::Abs;
           };
           return other.tiles && other.definition != own.definition &&
                  std::ranges::any_of(other.code().operations, stores_it) &&
                  std::ranges::any_of(other.code().operations, is_magnitude);
         });
}

} // namespace

std::vector<PaddedReduction> find_padded_reductions(KernelAnalysis& analysis) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.tiles || kernel.is_doubtful)
    return {};
  TileValues& values = *analysis.tiles();
  Paddings paddings(values);
  // Open flags may give one reduction of the source several variants.
  std::map<std::pair<Span, const ir::Block*>, std::vector<ir::OpId>> variants;
  for (const TileFlow::Place& place : values.flow.reductions) {
    // With no launch in sight, code under a flag may never be compiled.
    const auto latest = kernel.launch ? ir::Branch::Stage::CompileTime : ir::Branch::Stage::RunTime;
    if (place.stage <= latest && values.exists(place.op))
      variants[{values.body[place.op].span, place.block}].push_back(place.op);
  }

  std::map<ir::OpId, PaddedReduction> found;
  for (const std::vector<ir::OpId>& ids : llvm::make_second_range(variants)) {
    const std::optional<ir::OpId> id = faulty_variant(values, paddings, ids);
    if (!id)
      continue;
    const ir::Operation& operation = values.body[*id];
    const Padding padding = *harmful_padding(values, paddings, *id);
    const ir::Reduce& node = *operation.as<ir::Reduce>();
    if (const Assumption* assumption = assumption_against(values, *id, padding))
      rely_on(*assumption, operation.span);
    else if (node.function == Function::Max && loads_magnitudes(analysis, padding))
      rely_on(assumptions::partial_results_are_magnitudes, operation.span);
    else
      found[*id] = {operation.span, node.function, node.name, values.body[padding.origin].span,
                    padding.value};
  }
  const auto all = llvm::make_second_range(found);
  return {all.begin(), all.end()};
}

} // namespace kernlint::analyses
