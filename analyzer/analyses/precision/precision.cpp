#include "analyzer/analyses/precision/precision.h"

#include "analyzer/analyses/padding/padding.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

using ir::Operator;

/// Null unless the operation computes with that operator.
const ir::Compute* computing(const ir::Body& body, ir::OpId id, Operator op) {
  const auto* node = body[id].as<ir::Compute>();
  return node && node->op == op ? node : nullptr;
}

const ir::Apply* applying(const ir::Body& body, ir::OpId id, ir::Apply::Function function) {
  const auto* node = body[id].as<ir::Apply>();
  return node && node->function == function ? node : nullptr;
}

/// Visits the operations that exist at the launch, if it has tiles.
void for_each_operation(KernelAnalysis& analysis,
                        llvm::function_ref<void(TileValues&, ir::OpId)> visit) {
  if (!analysis.kernel.tiles || analysis.kernel.is_doubtful)
    return;
  TileValues& values = *analysis.tiles();
  ir::walk(values.body, values.body.block, [&](ir::OpId id) {
    if (values.exists(id))
      visit(values, id);
  });
}

/// The load whose dtype the value has: it is that load, with at most arithmetic on constants.
std::optional<ir::OpId> load_behind(const ir::Body& body, ir::OpId id) {
  while (!body[id].as<ir::Load>()) {
    const auto* node = body[id].as<ir::Compute>();
    if (!node || (node->op > Operator::Multiply && node->op != Operator::Negate))
      return std::nullopt;
    const auto is_variable = [&](ir::OpId one) {
      return !body[one].as<ir::Real>() && !(body[one].as<ir::Integer>() && body[one].type.weak);
    };
    if (std::ranges::count_if(node->operands, is_variable) != 1)
      return std::nullopt;
    id = *std::ranges::find_if(node->operands, is_variable);
  }
  return id;
}

/// A conversion to float32 that is written on a load from `buffer`. One in a helper is for any
/// data.
Span widening_of(const ir::Body& body, ir::BufferId buffer) {
  for (const ir::Operation& operation : body.operations) {
    const auto* cast = operation.as<ir::Compute>();
    if (!cast || cast->op != Operator::Cast || operation.type != dtypes::float32)
      continue;
    if (const auto* load = body[cast->operands.front()].as<ir::Load>();
        load && load->access.buffer == buffer &&
        operation.span.contains(body[cast->operands.front()].span))
      return operation.span;
  }
  return {};
}

/// Null unless it joins the arms of a branch that is decided at run time. Those have one type.
const ir::Join* run_time_join(const ir::Body& body, ir::OpId id) {
  const auto* join = body[id].as<ir::Join>();
  const auto is_its_branch = [&](const ir::Operation& operation) {
    const auto* branch = operation.as<ir::Branch>();
    return branch && branch->condition == join->operands.back() &&
           branch->stage == ir::Branch::Stage::RunTime;
  };
  return join && join->operands.size() > 2 && std::ranges::any_of(body.operations, is_its_branch)
             ? join
             : nullptr;
}

/// The load whose dtype the value has, also past run-time branches.
std::optional<ir::OpId> load_past_branches(const ir::Body& body, ir::OpId id) {
  const ir::Join* join = run_time_join(body, id);
  if (!join)
    return load_behind(body, id);
  const std::optional<ir::OpId> first = load_behind(body, join->operands[0]);
  return first ? first : load_behind(body, join->operands[1]);
}

/// Whether it has 32 bits or more even where the data has 16. A division always has.
bool is_wide(const ir::Body& body, ir::OpId id, int depth = 0) {
  constexpr int max_depth = 8;
  if (const DType type = body[id].type; type.is_known())
    return type.is_float() && !type.weak && type.bits >= 32;
  const auto* node = body[id].as<ir::Compute>();
  bool result = node && node->op == Operator::Divide;
  if (depth < max_depth &&
      (node ? node->op <= Operator::Multiply : body[id].as<ir::Apply>() != nullptr))
    ir::for_each_operand(
        body[id], [&](ir::OpId operand) { result = result || is_wide(body, operand, depth + 1); });
  return result;
}

/// It is a 16-bit float, or is converted to a dtype that the launch leaves open, or is a product of
/// such a value with one that is no float32.
bool may_be_half(const ir::Body& body, ir::OpId id) {
  if (const DType type = body[id].type; type.is_known())
    return type.is_float() && type.bits == 16;
  const auto is_cast = [&](ir::OpId one) {
    return computing(body, one, Operator::Cast) && !body[one].type.is_known();
  };
  const ir::Compute* product = computing(body, id, Operator::Multiply);
  return is_cast(id) || (product && std::ranges::any_of(product->operands, is_cast) &&
                         std::ranges::all_of(product->operands, [&](ir::OpId one) {
                           return is_cast(one) || body[one].as<ir::Load>();
                         }));
}

/// Whether it is `-abs(x)`, a minimum, a clamp or a choice.
bool is_bounded_above(const ir::Body& body, ir::OpId id) {
  const ir::Compute* negation = computing(body, id, Operator::Negate);
  return (negation && applying(body, negation->operands.front(), ir::Apply::Function::Abs)) ||
         computing(body, id, Operator::Min) || body[id].as<ir::Select>() ||
         applying(body, id, ir::Apply::Function::Idempotent);
}

/// Whether a `where` takes a value that is computed from it.
bool reaches_choice(const ir::Body& body, ir::OpId id) {
  std::set<ir::OpId> results{id};
  for (std::size_t position = ir::index_of(id); position < body.operations.size(); ++position) {
    const ir::Operation& user = body.operations[position];
    bool uses_it = false;
    ir::for_each_operand(user, [&](ir::OpId operand) { uses_it |= results.contains(operand); });
    if (uses_it && (user.as<ir::Select>() ||
                    (user.as<ir::Join>() && user.as<ir::Join>()->operands.size() > 2)))
      return true;
    if (uses_it && user.as<ir::Compute>())
      results.insert(static_cast<ir::OpId>(position));
  }
  return false;
}

} // namespace

std::vector<UnwidenedLoad> find_unwidened_loads(KernelAnalysis& analysis) {
  std::vector<UnwidenedLoad> found;
  for_each_operation(analysis, [&](TileValues& values, ir::OpId id) {
    const ir::Body& body = values.body;
    const auto* call = body[id].as<ir::Apply>();
    const auto load =
        call && call->needs_32_bits ? load_behind(body, call->operands.front()) : std::nullopt;
    if (!load || body[*load].type.is_known())
      return;
    const ir::BufferId buffer = ir::access_of(body[*load])->buffer;
    if (const Span widening = widening_of(body, buffer);
        widening && body[buffer].scope != ir::Buffer::Scope::Unknown)
      found.push_back({body[id].span, call->name, body[*load].span, widening});
  });
  return found;
}

std::vector<WidenedInBranch> find_widened_in_branch(KernelAnalysis& analysis) {
  std::vector<WidenedInBranch> found;
  for_each_operation(analysis, [&](TileValues& values, ir::OpId id) {
    const ir::Body& body = values.body;
    const auto* join = body[id].as<ir::Join>();
    for (std::size_t arm = 0; join && arm < 2; ++arm) {
      const ir::OpId assigned = join->operands[arm];
      const auto load = is_wide(body, assigned) ? load_past_branches(body, join->operands[1 - arm])
                                                : std::nullopt;
      if (!load || body[*load].type.is_known() || !run_time_join(body, id))
        continue;
      bool is_from_load = false;
      values.flow.for_each_source(
          assigned, [&](ir::OpId source, bool /*is_changed*/) { is_from_load |= source == *load; });
      const ir::BufferId buffer = ir::access_of(body[*load])->buffer;
      if (const Span widening = widening_of(body, buffer);
          widening && is_from_load && body[buffer].scope != ir::Buffer::Scope::Unknown)
        found.push_back({body[assigned].span, body[*load].span, widening});
    }
  });
  return found;
}

std::vector<NarrowSum> find_narrow_sums(KernelAnalysis& analysis) {
  std::vector<NarrowSum> found;
  for_each_operation(analysis, [&](TileValues& values, ir::OpId id) {
    const ir::Body& body = values.body;
    const ir::Compute* addition = computing(body, id, Operator::Add);
    if (!addition)
      return;
    const ir::Operation& total = body[addition->operands.front()];
    const ir::Operation& term = body[addition->operands.back()];
    const auto* sum = term.as<ir::Reduce>();
    const auto* carried = total.as<ir::Carried>();
    if (sum && sum->function == ir::Reduce::Function::Sum && may_be_half(body, sum->value) &&
        (carried ? body[carried->value].type : total.type) == dtypes::float32)
      found.push_back({term.span, body[id].span});
  });
  return found;
}

std::vector<Span> find_unguarded_softplus(KernelAnalysis& analysis) {
  std::vector<Span> found;
  for_each_operation(analysis, [&](TileValues& values, ir::OpId id) {
    const ir::Body& body = values.body;
    const ir::Apply* logarithm = applying(body, id, ir::Apply::Function::Log);
    const ir::Compute* sum =
        logarithm ? computing(body, logarithm->operands.front(), Operator::Add) : nullptr;
    const auto is_one = [&](ir::OpId one) { return constant_of(values, one) == 1; };
    const auto can_overflow = [&](ir::OpId one) {
      const ir::Apply* power = applying(body, one, ir::Apply::Function::Exp);
      return power && !is_bounded_above(body, power->operands.front());
    };
    if (sum && std::ranges::any_of(sum->operands, is_one) &&
        std::ranges::any_of(sum->operands, can_overflow) && !reaches_choice(body, id))
      found.push_back(body[id].span);
  });
  return found;
}

} // namespace kernlint::analyses
