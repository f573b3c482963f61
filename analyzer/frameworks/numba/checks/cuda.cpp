// What the CUDA target refuses of launches, and of memory in device code.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::numba {
namespace {

/// Python folds arithmetic on literals before Numba sees it.
bool is_folded(const ast::Expr& expr) {
  bool folds = true;
  ast::walk(expr, [&](const ast::Expr& part) {
    folds &= part.as<ast::IntLiteral>() || part.as<ast::Arithmetic>() || part.as<ast::Unary>();
  });
  return folds;
}

/// The value of the only assignment to a local, or null.
const ast::Expr* only_value(const ast::Function& function, std::string_view name) {
  const ast::Expr* value = nullptr;
  int count = 0;
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    for_each_bound_name(stmt, [&](std::string_view bound) { count += bound == name ? 1 : 0; });
    if (const auto* assignment = stmt.as<ast::Assign>();
        assignment && is_name(*assignment->targets.front(), name))
      value = assignment->value;
  });
  return count == 1 ? value : nullptr;
}

/// Why a shape is no literal to the compiler, if it certainly is none.
std::optional<DeviceAllocation::Kind> computed_part(Context& cx, const ast::Function& function,
                                                    const ast::Expr& expr, Names open) {
  if (const auto* display = expr.as<ast::Display>()) {
    for (const ast::Expr* item : display->items) {
      if (const auto kind = computed_part(cx, function, *item, open))
        return kind;
    }
  } else if (const auto* name = expr.as<ast::Name>()) {
    if (std::ranges::count(function.parameters, name->id, &ast::Parameter::name) > 0)
      return DeviceAllocation::Kind::Parameter;
    if (const ast::Expr* value =
            open.insert(name->id).second ? only_value(function, name->id) : nullptr)
      return computed_part(cx, function, *value, std::move(open));
    const Cell* cell =
        cx.frame->scope->locals.contains(name->id) ? nullptr : find_variable(cx, name->id);
    if (const auto* number = cell ? cell->value.as<Number>() : nullptr;
        number && number->backend == Backend::NumPy)
      return DeviceAllocation::Kind::NumpyInteger;
  } else if (expr.as<ast::Arithmetic>() && !is_folded(expr)) {
    return DeviceAllocation::Kind::Arithmetic;
  }
  const auto* item = expr.as<ast::Subscript>();
  const auto* member = (item ? *item->object : expr).as<ast::Attribute>();
  if (member &&
      (is_one_of(member->name, "shape size") ||
       is_one_of(member_name(cx, *member->object), "blockDim gridDim")) &&
      (!member->object->as<ast::Name>() ||
       cx.frame->scope->locals.contains(member->object->as<ast::Name>()->id) ||
       member->name.size() == 1))
    return DeviceAllocation::Kind::Computed;
  return std::nullopt;
}

void check_shape(Context& cx, const Jitted& jitted, Span span) {
  const ast::Call* call = call_at(jitted.syntax().body, span);
  if (!call || cx.frame->function != &jitted.syntax())
    return;
  const auto keyword = std::ranges::find(call->keywords, "shape", &ast::Keyword::name);
  const ast::Expr* shape = !call->arguments.empty()          ? call->arguments.front()
                           : keyword == call->keywords.end() ? nullptr
                                                             : keyword->value;
  if (const auto kind = shape ? computed_part(cx, jitted.syntax(), *shape, {}) : std::nullopt)
    note_fault(cx, shape->span, DeviceAllocation{*kind, shape->span},
               kind == DeviceAllocation::Kind::Parameter);
}

bool asks_for_ids(Context& cx, const ast::Function& function) {
  bool found = false;
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    const auto* member = expr.as<ast::Attribute>();
    found |= (call && member_name(cx, *call->callee) == "grid") ||
             (member && is_one_of(member_name(cx, *member->object), "threadIdx blockIdx"));
  });
  return found;
}

/// A plain function may be device code, which a decorator that we do not know compiles.
bool may_be_device_code(Context& cx, const ast::Function* function) {
  const auto is_unknown = [&](const ast::Expr* decorator) {
    const auto* call = decorator->as<ast::Call>();
    const std::string name = imported_name(cx, call ? *call->callee : *decorator);
    return !is_under(name, "pytest") && !is_under(name, "builtins");
  };
  return function &&
         (asks_for_ids(cx, *function) || std::ranges::any_of(function->decorators, is_unknown));
}

std::optional<BadLaunch> check_extents(Context& cx, Value extents, bool is_block, Span span) {
  constexpr std::int64_t max_threads = 1024;
  constexpr std::int64_t max_depth = 64;
  const Values items = known_items(cx, extents).value_or(Values{extents});
  if (const auto item =
          std::ranges::find_if(items, [&](Value one) { return is_fractional(cx, one); });
      item != items.end())
    return {{BadLaunch::Kind::Float, span, item->origin}};
  if (items.size() > 3)
    return {{BadLaunch::Kind::Axes, span, extents.origin, std::ssize(items)}};
  Size threads = 1;
  for (const Value item : items)
    threads = threads * as_constant(cx, item).value_or(1);
  if (is_block && threads.constant() > max_threads)
    return {{BadLaunch::Kind::Threads, span, extents.origin, threads.offset()}};
  if (is_block && items.size() == 3 && as_constant(cx, items.back()) > max_depth)
    return {{BadLaunch::Kind::Depth, span, extents.origin, *as_constant(cx, items.back())}};
  return std::nullopt;
}

} // namespace

bool check_allocation(Context& cx, const Event& event, const Jitted& jitted) {
  const std::string_view name = event.call ? event.call->name : "";
  if (is_one_of(name, "numba.cuda.shared.array numba.cuda.local.array"))
    check_shape(cx, jitted, event.span);
  const bool is_operator = event.kind == Event::Kind::Elementwise &&
                           std::isalpha(static_cast<unsigned char>(event.name.front())) == 0;
  const bool allocates =
      (is_operator && is_array_with_axes(cx, event.result)) ||
      (name.starts_with("numpy.") &&
       is_one_of(event.name, "zeros ones empty full zeros_like ones_like empty_like full_like "
                             "array arange linspace eye copy concatenate")) ||
      (is_one_of(name, "array.copy array.flatten array.astype") &&
       is_array(event.operands.front()));
  if (allocates)
    note_fault(cx, event.span, DeviceAllocation{DeviceAllocation::Kind::Array, event.span});
  return allocates;
}

void check_configuration(Context& cx, Value index, Span span) {
  const Values items = known_items(cx, index).value_or(Values());
  for (std::size_t i = 0; i < 2 && items.size() >= 2; ++i) {
    if (auto fault = check_extents(cx, items[i], i == 1, span))
      return note_fault(cx, span, *fault);
  }
}

void check_launch(Context& cx, const Jitted& jitted, const Call& call, bool is_configured) {
  const ast::Function& syntax = jitted.syntax();
  if (!is_configured && !jitted.options.may_be_device &&
      !may_be_device_code(cx, cx.frame->function) &&
      (!cx.frame->function || asks_for_ids(cx, syntax)))
    return note_fault(cx, call.span,
                      BadLaunch{BadLaunch::Kind::Unconfigured, call.span, syntax.name_span});
  if (is_configured && !call.is_open() && call.keywords.empty() &&
      bind(cx, jitted.function, call).failure)
    note_fault(cx, call.span,
               BadLaunch{BadLaunch::Kind::Count, call.span, syntax.name_span,
                         std::ssize(call.positional), arity_of(syntax, 0)});
}

} // namespace kernlint::numba
