// Calls of jitted functions, of Python's builtins, and of what a kernel cannot call.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/lowering/intrinsics.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

constexpr std::int64_t max_block_elements = std::int64_t{1} << 20U;

Values all_arguments(const Call& call) {
  Values all = call.positional;
  for (const Keyword& keyword : call.keywords)
    all.push_back(keyword.value);
  return all;
}

/// Whether a call for each combination of its arguments' alternatives would be too many.
bool has_many_combinations(const Call& call) {
  constexpr std::size_t max_combinations = 64;
  std::size_t count = 1;
  for (const Value argument : all_arguments(call)) {
    if (const auto* choice = argument.as<Choice>(); choice && count <= max_combinations)
      count *= choice->alternatives.size();
  }
  return count > max_combinations;
}

/// What is out of sight may store through any pointer that it gets.
Value call_hidden(Compiler& k, const Call& call) {
  ir::Opaque node{std::string(call.name.empty() ? "call" : call.name)};
  for (const Value argument : all_arguments(call)) {
    const Tile* tile = tile_in(argument);
    if (tile)
      node.operands.push_back(tile->op);
    if (argument.as<Choice>() || (tile && tile->has_buffer()))
      node.buffers.push_back(tile ? tile->buffer : unknown_buffer);
  }
  return emit(k, std::move(node), {}, call.span);
}

/// Several returns on one path stood under run-time conditions, so their values are joined.
Value join_returns(Compiler& k, const std::vector<Returned>& returns, Span span) {
  Context& cx = k.cx;
  std::vector<Alternative> results;
  for (const Returned& way : returns) {
    const auto earlier = std::ranges::find_if(
        results, [&](const Alternative& one) { return cx.conditions.overlap(one.when, way.when); });
    if (earlier == results.end()) {
      results.push_back({way.when, way.value});
      continue;
    }
    const llvm::SaveAndRestore path(cx.path, cx.conditions.both(earlier->when, way.when));
    *earlier = {cx.conditions.either(earlier->when, way.when),
                join_values(k, earlier->value, way.value, {TypeChange::Kind::Returns})};
  }
  return settle(k, rejoin(cx, std::move(results)), span);
}

Value call_jitted(Compiler& k, const Function& function, const Call& call) {
  const Binding binding = bind(k.cx, function, call);
  if (binding.failure || !can_follow(k.cx, function))
    return call_hidden(k, call);
  Values arguments = binding.values;
  for (auto [argument, otherwise] : llvm::zip(arguments, function.defaults))
    argument = argument.data == otherwise.data ? as_static(k, argument) : argument;
  const llvm::SaveAndRestore calls(k.calls, k.calls + 1);
  const llvm::SaveAndRestore loops(k.loops, 0);
  std::vector<Returned> returns;
  ir::Block block =
      emit_block(k, [&] { returns = run_body(k.cx, function, arguments, call.span); });
  emit_op(k, ir::Call{std::string(function.syntax->name), std::move(block)}, {}, call.span);
  return join_returns(k, returns, call.span);
}

Value call_in_python(Compiler& k, Value callee, const Call& call) {
  const llvm::SaveAndRestore<Dialect*> dialect(k.cx.dialect, nullptr);
  std::ranges::for_each(all_arguments(call), [&](Value one) { need_numbers(k, one); });
  Value result;
  keeping_path(k.cx, [&] { result = call_value(k.cx, callee, call); });
  return as_static(k, result);
}

/// A function of `triton.language`, or of a module within it.
Value call_intrinsic(Compiler& k, std::string_view qualified, const Call& call) {
  if (qualified.find("libdevice") != std::string_view::npos)
    return intrinsics::function_of_several(k, call);
  const Intrinsic* intrinsic = call.is_open() ? nullptr : find_intrinsic(call.name);
  const Value result = intrinsic ? intrinsic->lower(k, call) : Value();
  return result ? result : call_hidden(k, call);
}

Value call_external(Compiler& k, Value callee, Call call) {
  const std::string_view name = external_name(callee);
  call.name = last_part(name);
  if (is_under(name, "triton.language") && call.name != "constexpr")
    return call_intrinsic(k, name, call);
  const Values arguments = all_arguments(call);
  const auto has_tile = [&](Value value) { return !is_static(k, value); };
  const bool are_static = std::ranges::none_of(arguments, has_tile);
  const bool is_run_time =
      !arguments.empty() && tile_in(arguments.front()) && tile_in(arguments.front())->is_run_time;
  if (name.starts_with("builtins.") &&
      !is_one_of(call.name, "len list range float int isinstance getattr hasattr print min max"))
    return is_one_of(call.name,
                     "abs all any bool divmod enumerate map pow reversed round sorted sum zip")
               ? unsupported(k, {Construct::Builtin, call.span, std::string(call.name)})
               : call_hidden(k, call);
  if (is_run_time && (is_one_of(name, "builtins.float builtins.int") || name.starts_with("math.")))
    return unsupported(k,
                       {name.starts_with("math.") ? Construct::MathFunction : Construct::Conversion,
                        call.span, std::string(call.name)});
  if (are_static || is_one_of(name, "builtins.len builtins.list"))
    return are_static || is_sequence(call.argument(0)) ? call_in_python(k, callee, call)
                                                       : anything(k, call.span);
  if (is_one_of(name, "builtins.min builtins.max") && call.positional.size() == 2) {
    call.name = name == "builtins.min" ? "minimum" : "maximum";
    return intrinsics::extreme(k, call);
  }
  if (name == "builtins.print" && is_run_time)
    return unsupported(k, {Construct::PrintWithoutText, call.span});
  return name == "builtins.print" ? none(k.cx, call.span) : call_hidden(k, call);
}

/// Whether its module has `function.__triton_builtin__ = ...`, which lets a kernel call it.
bool is_marked_builtin(Context& cx, const ast::Function& function) {
  return std::ranges::any_of(tree_at(cx, function.span).body, [&](const ast::Stmt* stmt) {
    const auto* assignment = stmt->as<ast::Assign>();
    const auto* member = assignment ? assignment->targets.front()->as<ast::Attribute>() : nullptr;
    return member && member->name == "__triton_builtin__" &&
           is_name(*member->object, function.name);
  });
}

Value call_one(Compiler& k, Value callee, const Call& call) {
  if (const auto* partial = callee.as<Partial>();
      partial && partial->is_method && !external_name(partial->callee).empty())
    return call_one(k, partial->callee, apply_partial(*partial, call));
  if (const auto* kernel = callee.object<Kernel>())
    return call_jitted(k, kernel->function(), call);
  if (!external_name(callee).empty())
    return call_external(k, callee, call);
  const auto* function = callee.as<Function>();
  if (function && function->syntax->decorators.empty() &&
      !k.cx.claimed.contains(function->syntax) && function->closure->kind == Frame::Kind::Module &&
      !is_marked_builtin(k.cx, *function->syntax))
    return unsupported(k,
                       {Construct::PlainFunction, call.span, std::string(function->syntax->name)});
  const bool are_static =
      std::ranges::all_of(all_arguments(call), [&](Value one) { return is_static(k, one); });
  if (callee.as<Class>() && callee.as<Class>()->kind == Class::Kind::NamedTuple)
    return call_value(k.cx, callee, call);
  if (callee.object<Constexpr>())
    return are_static ? call_in_python(k, callee, call) : as_static(k, unknown(k.cx, call.span));
  // A method of a dtype, such as `is_fp16`.
  if (callee.as<Unknown>() && all_arguments(call).empty())
    return as_static(k, unknown(k.cx, call.span));
  return call_hidden(k, call);
}

Call evaluate_arguments(Compiler& k, const ast::Call& node, Span span) {
  Context& cx = k.cx;
  Call call{.span = span};
  if (std::ranges::any_of(node.arguments,
                          [](const ast::Expr* one) { return one->as<ast::Starred>(); })) {
    const auto* items = narrow(cx, evaluate_items(cx, node.arguments, span)).as<Tuple>();
    call.positional = items ? items->items : Values();
    call.more_positional = !items || items->is_open;
    for (Value& value : call.positional)
      value = settle(k, value, span);
  } else {
    call.positional.reserve(node.arguments.size());
    for (const ast::Expr* argument : node.arguments)
      call.positional.push_back(settle(k, evaluate(cx, *argument), argument->span));
  }
  call.keywords.reserve(node.keywords.size());
  for (const ast::Keyword& keyword : node.keywords) {
    call.more_keywords |= keyword.name.empty();
    call.keywords.push_back(
        {keyword.name, settle(k, evaluate(cx, *keyword.value), keyword.span), keyword.span});
  }
  return call;
}

} // namespace

Value evaluate_call(Compiler& k, const ast::Call& node, Span span) {
  Context& cx = k.cx;
  const Value callee = evaluate(cx, *node.callee);
  Call call = evaluate_arguments(k, node, span);
  return each(k, callee, span, [&](Value one) {
    const auto is_choice = [](Value value) { return value.as<Choice>() != nullptr; };
    if (one.object<Kernel>() ||

        (std::ranges::none_of(call.positional, is_choice) &&
         std::ranges::none_of(call.keywords, is_choice, &Keyword::value)))
      return call_one(k, one, call);
    if (!is_under(external_name(one), "triton.language") && has_many_combinations(call))
      return call_hidden(k, call);
    return each_of(k, all_arguments(call), span, [&](const Values& chosen) {
      Call own = call;
      std::copy_n(chosen.begin(), own.positional.size(), own.positional.begin());
      for (auto [keyword, value] :
           llvm::zip(own.keywords, llvm::drop_begin(chosen, own.positional.size())))
        keyword.value = value;
      return call_one(k, one, own);
    });
  });
}

Size static_size(Compiler& k, Value value, std::string_view place, Span span) {
  if (!value)
    return Size::unknown();
  const Value size = each(k, value, span, [&](Value one) {
    const Tile* tile = tile_in(one);
    if (tile && tile->is_run_time)
      k.reject(span,
               RunTimeValue{std::string(place), span, tile->source, tile->is_parameter,
                            tile->is_parameter ? bindings_at(k.cx, tile->source)
                                                     .spelling_of("triton.language", tile->source)
                                               : ""});
    return tile ? integer(k.cx, tile->is_run_time ? Size::unknown() : tile->constant) : one;
  });
  return size.as<Number>() || size.as<Unknown>() ? as_size(k.cx, size) : Size::unknown();
}

const Shape* static_shape(Compiler& k, Value value, std::string_view place, Span span) {
  const auto items = is_sequence(value) ? known_items(k.cx, value) : std::nullopt;
  if (!items)
    return nullptr;
  Shape shape;
  for (const Value item : *items) {
    const Size extent = shape.emplace_back(static_size(k, item, place, span));
    if (std::ranges::any_of(k.long_counters, [&](AtomId counter) {
          return analyses::symbols_of(extent).contains(counter);
        }))
      note_spent(Budget::LoopLength);
    if (breaks(k, {Requirement::Kind::PowerOfTwo, extent}) && !is_for_fork(k.cx, span)) {
      k.reject(span, BlockSize{span, extent, false, item.origin});
      shape.back() = Size::unknown();
    }
  }
  if (const Size count = element_count(shape);
      is_less(k, max_block_elements, count) && !is_for_fork(k.cx, span))
    k.reject(span, BlockSize{span, count, true, items->front().origin});
  return shape_of(k, std::move(shape));
}

} // namespace kernlint::triton
