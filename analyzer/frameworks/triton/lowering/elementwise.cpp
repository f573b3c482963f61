// The functions of `triton.language` that work element by element, and those without a result.
#include "analyzer/frameworks/triton/lowering/intrinsics.h"

namespace kernlint::triton::intrinsics {

using Function = ir::Apply::Function;

Value no_result(Compiler& k, const Call& call) { return none(k.cx, call.span); }

Value static_assertion(Compiler& k, const Call& call) {
  const Value test = call.argument(0, "cond");
  if (const Tile* tile = tile_in(test); tile && tile->is_run_time)
    static_size(k, test, "the condition of `static_assert`", call.span);
  else if (test && is_static(k, test))
    assume(k.cx, is_true(k.cx, test));
  return none(k.cx, call.span);
}

Value compiler_hint(Compiler& /*k*/, const Call& call) { return call.argument(0, "input"); }

Value grid_query(Compiler& k, const Call& call) {
  const auto axis = static_size(k, call.argument(0, "axis"), "an axis", call.span).constant();
  const Tile type{dtypes::int32, &scalar_shape, true};
  if (axis >= 0 && axis < std::ssize(k.ids))
    return emit(k, ir::Integer{(call.name == "program_id" ? k.ids : k.counts).at(*axis)}, type,
                call.span);
  if (axis)
    k.reject(call.span, GridMisfit{GridMisfit::Kind::Axis, call.span, *axis});
  // It may ask about any axis.
  ir::Opaque query{std::string(call.name)};
  for (const Size count : k.counts)
    query.operands.push_back(emit_op(k, ir::Integer{count}, type, call.span));
  return emit(k, std::move(query), type, call.span);
}

Value cast(Compiler& k, const Call& call) {
  const Tile from = as_tile(k, call.argument(0, "input"));
  const Value target = call.argument(1, "dtype");
  Tile tile{target.as<ScalarType>() ? target.as<ScalarType>()->dtype : DType(),
            from.shape,
            from.is_run_time,
            from.source,
            from.is_parameter,
            from.constant};
  if (from.is_pointer || call.keyword("bitcast") || call.positional.size() > 2)
    return emit(k, ir::Apply{Function::Idempotent, "bitcast", {from.op}}, tile, call.span);
  return emit(k, ir::Compute{ir::Operator::Cast, {from.op}}, tile, call.span);
}

Value where(Compiler& k, const Call& call) {
  const Values three{call.argument(0, "condition"), call.argument(1, "x"), call.argument(2, "y")};
  if (!std::ranges::all_of(three, [](Value one) { return static_cast<bool>(one); }))
    return {};
  Tile tile = broadcast_all(k, three, call.span);
  const Tile then = type_of(k, three[1]);
  const Tile otherwise = type_of(k, three[2]);
  tile.is_run_time = true;
  tile.dtype = then.is_pointer ? DType() : promoted(then.dtype, otherwise.dtype, false);
  tile.buffer = then.buffer == otherwise.buffer ? then.buffer : unknown_buffer;
  return emit(k, ir::Select{operands_of(k, three)}, tile, call.span);
}

Value extreme(Compiler& k, const Call& call) {
  const Values pair{call.argument(0, "x"), call.argument(1, "y")};
  if (!pair[0] || !pair[1])
    return {};
  Tile tile = broadcast_all(k, pair, call.span);
  const Tile left = as_tile(k, pair[0]);
  const Tile right = as_tile(k, pair[1]);
  // Releases differ in how a constexpr and a bfloat16 are widened.
  if (left.dtype.strong() == right.dtype.strong() && left.dtype.is_known() && left.dtype.bits >= 32)
    tile.dtype = left.dtype.strong();
  const bool is_minimum = call.name == "minimum";
  tile.constant =
      is_minimum ? min(left.constant, right.constant) : max(left.constant, right.constant);
  return emit(k,
              ir::Compute{is_minimum ? ir::Operator::Min : ir::Operator::Max, {left.op, right.op}},
              tile, call.span);
}

Value function_of_one(Compiler& k, const Call& call) {
  const Value operand = call.argument(0, "x");
  if (!operand)
    return {};
  const Tile given = as_tile(k, operand);
  const bool needs_float = call.name != "abs";
  Tile tile = broadcast_all(k, {operand}, call.span);
  const bool needs_32_bits = needs_float && call.name != "softmax" &&
                             !is_for_fork(k.cx, call.span) &&
                             !is_before(k.cx, {3, 0, 0}, call.span);
  if (needs_32_bits && tile_in(operand) && given.is_run_time && given.dtype.is_known() &&
      (!given.dtype.is_float() || given.dtype.bits < 32))
    k.reject(call.span, MathOperand{call.span, std::string(call.name), given.type(operand.origin)});
  tile.dtype = !needs_float || (given.dtype.is_float() && given.dtype.bits >= 32)
                   ? given.dtype.strong()
                   : DType();
  const Function function = call.name == "abs"                   ? Function::Abs
                            : is_one_of(call.name, "exp exp2")   ? Function::Exp
                            : is_one_of(call.name, "log log2")   ? Function::Log
                            : is_one_of(call.name, "floor ceil") ? Function::Idempotent
                                                                 : Function::Other;
  return emit(k, ir::Apply{function, keep(k.cx, call.name), {given.op}, needs_32_bits}, tile,
              call.span);
}

Value function_of_several(Compiler& k, const Call& call) {
  const Function function = call.name == "clamp" ? Function::Idempotent : Function::Other;
  return emit(k, ir::Apply{function, keep(k.cx, call.name), operands_of(k, call.positional)},
              broadcast_all(k, call.positional, call.span), call.span);
}

Value ceiling_quotient(Compiler& k, const Call& call) {
  const Values pair{call.argument(0, "x"), call.argument(1, "div")};
  if (!pair[0] || !pair[1])
    return {};
  const Tile left = type_of(k, pair[0]);
  const Tile right = type_of(k, pair[1]);
  // From Triton 3.7, it folds to a constexpr.
  if (is_static(k, pair[0]) && is_static(k, pair[1]) && k.allows(releases_since(3, 7), call.span))
    return integer(k.cx, ceil_divide(left.constant, right.constant), call.span);
  Tile tile = broadcast_all(k, pair, call.span);
  tile.dtype = promoted(left.dtype, right.dtype, false);
  tile.source = tile.is_run_time ? tile.source : call.span;
  tile.is_run_time = true;
  return emit(k, ir::Compute{ir::Operator::CeilDivide, operands_of(k, pair)}, tile, call.span);
}

} // namespace kernlint::triton::intrinsics
