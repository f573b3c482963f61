// What jitted code takes from outside itself. Numba needs a type for each such value, and freezes
// it when it compiles.
#include "analyzer/assumptions/numba.h"
#include "analyzer/frameworks/missing_names.h"
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/frameworks/numba/classes.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/names/uses.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::numba {
namespace {

constexpr std::string_view foreign_modules =
    "copy cv2 datetime functools itertools json logging matplotlib os pandas pickle re scipy "
    "sklearn statistics sys time torch tqdm warnings";

/// A class may name its own type, as `_numba_type_`.
bool is_ordinary(Value type) {
  const auto* info = type.as<Class>();
  return info && !info->is_open && info->kind <= Class::Kind::Dataclass &&
         !info->members->variables.contains("_numba_type_") &&
         std::ranges::all_of(info->bases, is_ordinary);
}

/// A type that is registered for a class holds for its subclasses too.
std::vector<ProjectFact> extensions_of_class(Value type) {
  std::vector<ProjectFact> all{extension_of(type)};
  for (const Value base : type.as<Class>()->bases)
    llvm::append_range(all, extensions_of_class(base));
  return all;
}

/// Whether a plain function may be known to Numba after all, where jitted code uses it at `use`.
bool may_be_registered(Context& cx, const Function& function, Span use) {
  if (!function.syntax->decorators.empty())
    return rely_on(assumptions::decorator_registers_function, use);
  return calls_builtin(tree_at(cx, function.syntax->span), "globals") &&
         rely_on(assumptions::module_replaces_its_functions, use);
}

std::optional<ForeignValue> as_foreign(Context& cx, Value value, Span span) {
  using Kind = ForeignValue::Kind;
  if (const auto* function = value.as<Function>();
      function && !may_be_registered(cx, *function, span))
    return {{Kind::Function,
             std::string(function->syntax->name),
             span,
             function->syntax->name_span,
             false,
             {extension_of(value)}}};
  const Value type = value.as<Instance>() ? class_of(value) : value;
  // The `self` of a method may be of a subclass that Numba knows.
  if (!is_ordinary(type) || (value.as<Instance>() && value.as<Instance>()->is_symbolic))
    return std::nullopt;
  return {{value.as<Class>() ? Kind::Class : Kind::Instance, std::string(type.as<Class>()->name),
           span, type.as<Class>()->members->type.origin.before(':'), false,
           extensions_of_class(type)}};
}

void check_module(Context& cx, std::string_view name, Span span) {
  if (!is_one_of(name.substr(0, name.find('.')), foreign_modules) ||
      name.find('.') == std::string_view::npos || name == "functools.reduce")
    return;
  const std::string_view plug_in = name.starts_with("scipy.fft") ? "rocket-fft"
                                   : name.starts_with("scipy.")  ? "numba-scipy"
                                                                 : "";
  if (plug_in.empty() || !has_plug_in(cx, plug_in, span))
    note_fault(cx, span,
               ForeignValue{ForeignValue::Kind::Module,
                            std::string(name),
                            span,
                            {},
                            false,
                            {{ProjectFact::Kind::Implemented, std::string(name)}}});
}

void add_variable(Context& cx, const Function& function, std::string_view name, Span read,
                  Snapshot& snapshot) {
  const llvm::SaveAndRestore frame(cx.frame, function.closure);
  if (const Cell* cell = find_variable(cx, name))
    snapshot.variables.emplace(name, Snapshot::Variable{cell, narrow(cx, cell->value), read});
}

/// A callee is compiled with its caller at the latest.
void add_variables(Context& cx, const Typing& typing, Snapshot& snapshot, std::size_t depth) {
  for (const auto& [name, read] : typing.outer_names)
    add_variable(cx, typing.jitted->function, name, read, snapshot);
  for (const Typing::Callee& callee : depth > 0 ? typing.callees : std::vector<Typing::Callee>())
    add_variables(cx, *callee.typing, snapshot, depth - 1);
}

bool is_another(Value old, Value now) {
  const auto* a = old.as<Number>();
  const auto* b = now.as<Number>();
  if (a && b && a->real && b->real)
    return *a->real != *b->real;
  if (old.as<Bool>() && now.as<Bool>())
    return std::max(old.as<Bool>()->holds, now.as<Bool>()->holds) == Condition::True &&
           old.as<Bool>()->holds != now.as<Bool>()->holds;
  if (old.as<Array>() && now.as<Array>())
    return old.data != now.data;
  return same_key(old, now) == Truth::No;
}

/// Whether the type is known in full. If not, the next call may have another, and compile again.
bool is_complete(const Type& type) {
  return type.dtype.is_known() &&
         (type.kind == Type::Kind::Scalar || (type.rank && type.layout != Layout::Unknown));
}

Tuple with_frozen_arrays(Context& cx, Tuple tuple) {
  for (Value& item : tuple.items) {
    if (item.as<Tuple>()) {
      item = make(cx, with_frozen_arrays(cx, *item.as<Tuple>()), item.origin);
    } else if (item.as<Array>()) {
      item = make(cx, *item.as<Array>(), item.origin);
      item.as<Array>()->is_readonly = true;
    }
  }
  return tuple;
}

} // namespace

Value frozen(Context& cx, const Jitted& jitted, std::string_view name, bool is_own, Value value,
             Span span) {
  // A function with signatures is compiled at once, and does not see a later
  // `helper = njit(helper)`.
  if (!jitted.options.signatures.empty() && !jitted.snapshots.empty() && is_own) {
    const auto& variables = jitted.snapshots.front().variables;
    if (const auto early = variables.find(name);
        early != variables.end() && early->second.value.as<Function>())
      value = early->second.value;
  }
  // A factory picks one of several jitted functions to go with its other arguments, so typing a
  // call of each could pair it with arguments that it never gets.
  if (const auto* choice = narrow(cx, value).as<Choice>();
      choice && std::ranges::all_of(choice->alternatives, jitted_of, &Alternative::value))
    return unknown(cx, span);
  check_frozen_instance(cx, value, span);
  using Kind = FrozenUse::Kind;
  if (auto foreign = as_foreign(cx, value, span)) {
    note_fault(cx, span, std::move(*foreign));
  } else if (const auto* held = value.as<Container>();
             held && held->kind != ast::Collection::Generator) {
    const Kind kind = held->kind == ast::Collection::List   ? Kind::List
                      : held->kind == ast::Collection::Dict ? Kind::Dict
                                                            : Kind::Set;
    note_fault(cx, span, FrozenUse{kind, name, span, value.origin});
    return unknown(cx, span);
  } else if (const auto* array = value.as<Array>();
             array && jitted.options.kind != Options::Kind::Cuda) {
    Array copy = *array;
    copy.is_readonly = true;
    return make(cx, std::move(copy), span);
  } else if (const auto* items = value.as<Tuple>();
             items && jitted.options.kind != Options::Kind::Cuda) {
    return make(cx, with_frozen_arrays(cx, *items), value.origin);
  } else if (may_have_rank_zero(value)) {
    Type type = type_of(cx, value);
    type.may_be_array = true;
    return with_type(cx, make(cx, *value.as<Number>(), value.origin), type);
  }
  return value;
}

void check_globals(Context& cx, const Event& event) {
  const bool writes = event.kind == Event::Kind::Store || event.kind == Event::Kind::InPlace ||
                      (event.kind == Event::Kind::Attribute && is_one_of(event.name, "fill sort"));
  if (const auto* array = writes ? event.operands.front().as<Array>() : nullptr;
      array && array->is_readonly)
    note_fault(cx, event.span, FrozenUse{FrozenUse::Kind::Store, "", event.span});
  else if (event.call || event.kind == Event::Kind::Foreign)
    check_module(cx, event.call ? event.call->name : event.name, event.span);
}

void check_foreign_arguments(Context& cx, const Values& arguments, Span call) {
  for (const Value argument : arguments) {
    if (auto foreign = as_foreign(cx, narrow(cx, argument), call)) {
      foreign->is_argument = true;
      return note_fault(cx, call, std::move(*foreign));
    }
  }
}

void check_method(Context& cx, const Jitted& jitted) {
  const ast::Function& syntax = jitted.syntax();
  const Value type = jitted.function.closure->type;
  if (jitted.options.span && jitted.options.kind == Options::Kind::Function &&
      syntax.decorators.size() == 1 && is_ordinary(type) && !syntax.parameters.empty() &&
      syntax.parameters.front().name == "self") {
    const Span self = syntax.parameters.front().span;
    record_text(cx, self,
                ForeignValue{ForeignValue::Kind::Self, std::string(type.as<Class>()->name), self,
                             type.origin.before(':'), false, extensions_of_class(type)});
  }
}

void take_snapshot(Context& cx, Jitted& jitted) {
  Snapshot& snapshot =
      jitted.snapshots.emplace_back(Snapshot{nullptr, jitted.options.span, cx.path, cx.root->span});
  const Names& locals = scope_of(jitted.syntax()).locals;
  ast::walk_all(jitted.syntax().body, [&](const ast::Expr& expr) {
    if (const auto* name = expr.as<ast::Name>(); name && !locals.contains(name->id))
      add_variable(cx, jitted.function, name->id, expr.span, snapshot);
  });
}

void check_early_names(Context& cx, const Typing& typing) {
  const Jitted& jitted = *typing.jitted;
  const Options& options = jitted.options;
  const ast::Function& syntax = jitted.syntax();
  if (options.signatures.empty() || !options.signatures.front().parameters ||
      options.kind == Options::Kind::Helper || jitted.function.closure->kind != Frame::Kind::Module)
    return;
  const Bindings& bindings = bindings_at(cx, syntax.span);
  for (const auto& [name, read] : typing.outer_names) {
    const auto is_later = [&](const Bindings::Binding& one) {
      return one.statement && one.statement->span.begin >= syntax.span.end;
    };
    const auto all =
        syntax.span.contains(read) ? bindings.of(name, read) : std::span<const Bindings::Binding>();
    if (!all.empty() && std::ranges::all_of(all, is_later) && !jitted.snapshots.empty() &&
        !jitted.snapshots.front().variables.contains(name) &&
        !jitted.function.closure->module->star_index)
      record_text(cx, read,
                  MissingName{.framework = "numba",
                              .kind = MissingName::Kind::DefinedLater,
                              .span = read,
                              .name = std::string(name),
                              .definition = all.front().statement->span.before('\n')});
  }
}

void check_snapshot(Context& cx, Jitted& jitted, const Typing& typing, Span call) {
  const auto earlier = std::ranges::find_if(jitted.snapshots, [&](const Snapshot& one) {
    return (!one.typing || one.typing == &typing) && (!one.root || one.root == cx.root->span) &&
           cx.conditions.implies(cx.path, one.path);
  });
  if (earlier == jitted.snapshots.end()) {
    if (jitted.options.signatures.empty() && std::ranges::all_of(typing.arguments, is_complete))
      add_variables(cx, typing,
                    jitted.snapshots.emplace_back(Snapshot{&typing, call, cx.path, cx.root->span}),
                    2);
    return;
  }
  for (const auto& [name, variable] : earlier->variables) {
    if (is_another(variable.value, narrow(cx, variable.cell->value)))
      record(cx, {call, std::string(name)},
             FrozenUse{FrozenUse::Kind::Rebinding, name, variable.cell->assigned, variable.read,
                       earlier->moment, call});
  }
}

} // namespace kernlint::numba
