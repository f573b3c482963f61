// The functions of `triton.language` that work element by element, and those without a result.
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/arrays/arrays.h"

namespace kernlint::triton {
namespace {

constexpr std::string_view float_functions =
    "exp exp2 log log2 cos sin sqrt sqrt_rn rsqrt erf floor ceil sigmoid softmax";

Value grid_query(Compiler& k, const Call& call) {
  const auto axis = static_size(k, call.argument(0, "axis"), "an axis", call.span).constant();
  Tile tile{dtypes::int32, Shape(), true};
  if (axis && (*axis < 0 || *axis >= std::int64_t{grid_rank})) {
    k.reject(call.span, GridMisfit{GridMisfit::Kind::Axis, call.span, *axis});
  } else if (axis) {
    const auto at = static_cast<std::size_t>(*axis);
    const bool is_id = call.name == "program_id";
    Span& read = (is_id ? k.id_reads : k.count_reads)[at];
    read = read.or_else(call.span);
    tile.index = is_id ? k.ids[at] : k.queried_counts[at];
    tile.ids = is_id ? 1U << at : 0;
  } else {
    std::ranges::fill(k.count_reads, call.span);
  }
  return hold(k, std::move(tile), call.span);
}

Value cast(Compiler& k, const Call& call) {
  Tile tile = as_tile(k, call.argument(0, "input"));
  const Value target = call.argument(1, "dtype");
  const DType from = tile.is_pointer ? DType() : tile.dtype;
  const DType to = target.as<ScalarType>() ? target.as<ScalarType>()->dtype : DType();
  const bool keeps_bits = call.keyword("bitcast") || call.positional.size() > 2;
  if (tile.is_pointer || to.is_float() || from.is_float() || keeps_bits ||
      (to.is_known() && to.bits < 32))
    tile.index = Size::unknown();
  if (keeps_bits)
    tile.padding.clear();
  // A mask that becomes a number is 0 where it was false.
  if (!to.is_bool())
    llvm::append_range(tile.padding, padding_for(k, std::exchange(tile.mask, {}), {}, call.span));
  tile.dtype = to;
  tile.quotient = {};
  tile.is_pointer = false;
  tile.base = -1;
  tile.host = {};
  return hold(k, std::move(tile), call.span);
}

Value where(Compiler& k, const Call& call) {
  const Values three{call.argument(0, "condition"), call.argument(1, "x"), call.argument(2, "y")};
  if (!std::ranges::all_of(three, [](Value one) { return static_cast<bool>(one); }))
    return {};
  Tile tile = broadcast_all(k, three, false, call.span);
  const Tile then = as_tile(k, three[1]);
  const Tile otherwise = as_tile(k, three[2]);
  tile.is_run_time = true;
  tile.padding = padding_for(k, as_tile(k, three[0]).mask, three[2], call.span);
  tile.dtype = then.is_pointer ? DType() : promoted(then.dtype, otherwise.dtype, false);
  tile.base = then.base == otherwise.base ? then.base : -1;
  return hold(k, std::move(tile), call.span);
}

Value extreme(Compiler& k, const Call& call) {
  const Values pair{call.argument(0, "x"), call.argument(1, "y")};
  if (!pair[0] || !pair[1])
    return {};
  Tile tile = broadcast_all(k, pair, false, call.span);
  const Tile left = as_tile(k, pair[0]);
  const Tile right = as_tile(k, pair[1]);
  // Releases differ in how a constexpr and a bfloat16 are widened.
  if (left.dtype.strong() == right.dtype.strong() && left.dtype.is_known() && left.dtype.bits >= 32)
    tile.dtype = left.dtype.strong();
  if (!left.dtype.is_float() && !right.dtype.is_float())
    tile.index =
        call.name == "minimum" ? min(left.index, right.index) : max(left.index, right.index);
  tile.extreme = left.extreme.or_else(right.extreme);
  return hold(k, std::move(tile), call.span);
}

Value function_of_one(Compiler& k, const Call& call) {
  const Value operand = call.argument(0, "x");
  const Tile given = as_tile(k, operand);
  const bool needs_float = call.name != "abs";
  Tile tile = broadcast_all(k, {operand}, !is_one_of(call.name, "abs floor ceil"), call.span);
  const bool is_wrong =
      needs_float && tile_in(operand) && given.is_run_time && given.dtype.is_known() &&
      (!given.dtype.is_float() || given.dtype.bits < 32) && call.name != "softmax";
  if (is_wrong && !is_for_fork(k.cx, call.span) && !is_before(k.cx, {3, 0, 0}, call.span))
    k.reject(call.span, MathOperand{call.span, std::string(call.name), given.type(operand.origin)});
  tile.dtype = !needs_float || (given.dtype.is_float() && given.dtype.bits >= 32)
                   ? given.dtype.strong()
                   : DType();
  tile.padding = padding_after(call.name, given, call.span);
  return hold(k, std::move(tile), call.span);
}

Value ceiling_quotient(Compiler& k, const Call& call) {
  const Values pair{call.argument(0, "x"), call.argument(1, "div")};
  if (!pair[0] || !pair[1])
    return {};
  Tile tile = broadcast_all(k, pair, true, call.span);
  const Tile left = as_tile(k, pair[0]);
  const Tile right = as_tile(k, pair[1]);
  tile.dtype = promoted(left.dtype, right.dtype, false);
  tile.index = ceil_divide(index_of(k, left), index_of(k, right));
  spare_maximum(k, left);
  if (is_static(k, pair[0]) && is_static(k, pair[1]) && k.allows(releases_since(3, 7), call.span))
    return integer(k.cx, tile.index, call.span);
  tile.source = tile.is_run_time ? tile.source : call.span;
  tile.is_run_time = true;
  return hold(k, std::move(tile), call.span);
}

Value static_assertion(Compiler& k, const Call& call) {
  const Value test = call.argument(0, "cond");
  if (const Tile* tile = tile_in(test); tile && tile->is_run_time)
    static_size(k, test, "the condition of `static_assert`", call.span);
  else if (test && is_static(k, test))
    assume(k.cx, is_true(k.cx, test));
  return none(k.cx, call.span);
}

} // namespace

Value call_builtin(Compiler& k, const Call& call) {
  const std::string_view name = call.name;
  if (is_one_of(name, "static_print device_print device_assert assume debug_barrier"))
    return none(k.cx, call.span);
  if (call.positional.empty() && call.keywords.empty())
    return {};
  if (is_one_of(name, "program_id num_programs"))
    return grid_query(k, call);
  if (is_one_of(name, "to cast"))
    return cast(k, call);
  if (name == "where")
    return where(k, call);
  if (is_one_of(name, "minimum maximum"))
    return extreme(k, call);
  if (name == "cdiv")
    return ceiling_quotient(k, call);
  if (name == "static_assert")
    return static_assertion(k, call);
  if ((is_one_of(name, float_functions) || name == "abs") && call.argument(0, "x"))
    return function_of_one(k, call);
  if (is_one_of(name, "multiple_of max_contiguous max_constancy"))
    return call.argument(0, "input");
  if (is_one_of(name, "clamp fma fdiv div_rn umulhi add sub mul rand randn randint"))
    return hold(k, broadcast_all(k, call.positional, name != "clamp", call.span), call.span);
  return {};
}

} // namespace kernlint::triton
