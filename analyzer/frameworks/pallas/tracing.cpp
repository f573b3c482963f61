// Which operations of a traced body prove a fault, and those that fail by their shapes or dtypes.
#include "analyzer/frameworks/pallas/tracing.h"

#include "analyzer/assumptions/pallas.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::pallas {
namespace {

bool takes_dtype(Context& cx, DType ref, DType value, Span place) {
  // Without 64-bit types, JAX narrows both.
  if (!ref.is_known() || !value.is_known() ||
      narrowed_for_jax(ref) == narrowed_for_jax(value).strong())
    return true;
  if (value.weak && ref.category() == value.category())
    return true;
  const Dependency jax = dependency_of(cx, "jax", place);
  const bool is_old = jax.is_at_least({0, 6, 0}) == Truth::No;
  return is_old ? value.weak : ref.is_integer() && value.is_integer();
}

std::optional<BadStore> check_store(Context& cx, const Event& event) {
  const Value value = event.operands[2];
  if (!value.as<Number>() && !value.as<Array>() && !value.as<Bool>())
    return std::nullopt;
  const ArrayType part = array_type(cx, event.result);
  const ArrayType given = array_type(cx, value);
  BadStore fault{.span = event.span, .value = value.origin, .ref = event.operands[0].origin};
  if (part.shape && given.shape && shapes_differ(*part.shape, *given.shape))
    fault.shapes = {*part.shape, *given.shape};
  else if (!takes_dtype(cx, part.dtype, given.dtype, event.span))
    fault.dtypes = {part.dtype, narrowed_for_jax(given.dtype)};
  else
    return std::nullopt;
  return fault;
}

/// Whether `place` is that of an expression `x.shape`.
bool is_shape_attribute(Context& cx, Span place) {
  bool is_found = false;
  if (place)
    ast::walk_all(tree_at(cx, place).body, [&](const ast::Expr& expr) {
      const auto* member = expr.as<ast::Attribute>();
      is_found |= member && expr.span == place && member->name == "shape";
    });
  return is_found;
}

/// Only a shape counts, since the lengths of other tuples often depend on the caller.
std::optional<BadShapes> check_unpacking(Context& cx, const Event& event) {
  const Value value = narrow(cx, event.operands[0]);
  const auto items = value.as<Tuple>() ? known_items(cx, value) : std::nullopt;
  const std::int64_t count = *as_constant(cx, event.result);
  if (!items || std::ssize(*items) == count || !is_shape_attribute(cx, value.origin))
    return std::nullopt;
  return BadShapes{{Misfit::Kind::Unpack,
                    event.span,
                    {*shape_argument(cx, value).shape, value.origin},
                    {},
                    count}};
}

bool tests_kinds(Context& cx, const ast::Function& function) {
  bool is_found = false;
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    is_found |=
        call && is_one_of(imported_name(cx, *call->callee), "builtins.isinstance builtins.hasattr");
  });
  return is_found;
}

} // namespace

Value Tracing::outer_variable(Context& /*cx*/, const Frame& owner, std::string_view /*name*/,
                              Value value, Span /*span*/) {
  if (owner.kind == Frame::Kind::Module)
    globals_.insert(value.data);
  return value;
}

void Tracing::note(Context& cx, Span place, std::type_index type, std::any fault) {
  if (!is_reachable(cx))
    return;
  // A callee's branch may be meant for other callers, so its faults must show on all paths.
  const std::optional<Condition> scope = launch.scope ? launch.scope : cx.caller_paths;
  if (scope && fault.has_value())
    record(cx, {place, "", scope}, fault);
  // The kernel's own misuse of a ref or a tracer is a fault for any caller.
  const bool is_for_all = type == typeid(Misuse) && function && function->span.contains(place);
  if (scope && !is_for_all)
    return;
  const auto [verdict, is_new] =
      verdicts_.try_emplace({scope ? 0 : cx.call_chain, place, type}, fault);
  if (!fault.has_value())
    verdict->second.reset();
}

void Tracing::finish(Context& cx) {
  const llvm::SaveAndRestore path(cx.path, Condition::True);
  for (auto& [key, fault] : std::exchange(verdicts_, {})) {
    const Span place = std::get<Span>(key);
    if (fault.type() == typeid(Misuse) && function && tests_kinds(cx, *function) &&
        rely_on(assumptions::kernel_tests_argument_kind, place))
      continue;
    if (fault.has_value())
      record_text(cx, place, std::move(fault));
  }
}

void Tracing::observe(Context& cx, const Event& event) {
  if (event.kind == Event::Kind::Unpack)
    return note(cx, event.span, check_unpacking(cx, event));
  // The left side of `%` may be a string.
  if (event.kind == Event::Kind::Elementwise && event.result.as<Unknown>() &&
      std::ranges::none_of(event.operands, is_sequence) &&
      (event.name == "%"
           ? is_traced(cx, event.operands.front())
           : std::ranges::any_of(event.operands, [&](Value one) { return is_traced(cx, one); })))
    derived_.insert(event.result.data);
  std::optional<Misuse> misuse = find_ref(cx, event);
  misuse = misuse ? misuse : find_traced(cx, event);
  misuse = misuse ? misuse : find_captured(cx, event);
  // `if x + 1:` has two events at one place.
  const bool is_test = event.kind == Event::Kind::Concrete;
  note(cx, is_test ? Span{event.span.file, event.span.begin, event.span.begin} : event.span,
       misuse);
  if (is_test)
    return;
  if (paths_in && !misuse)
    check_lowering(cx, launch, event, *paths_in);
  if (!is_ref_access(event))
    return note(cx, event.span,
                event.misfit && !misuse ? std::optional(BadShapes{*event.misfit}) : std::nullopt);
  if (event.kind == Event::Kind::Store)
    note(cx, event.span, check_store(cx, event));
  if (const auto shape = is_triton ? array_type(cx, event.result).shape : std::nullopt)
    record(cx, {event.span, "", launch.scope ? launch.scope : cx.caller_paths},
           TritonAccess{event.span, *shape, launch.span});
}

} // namespace kernlint::pallas
