// Variables, their scopes, and the joins at which their types widen.
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

Scope& owner_of(Function& function, std::string_view name) {
  return *std::find_if(function.scopes.rbegin(), function.scopes.rend() - 1,
                       [&](const Scope& scope) { return scope.owned.contains(name); });
}

std::string suffix_for(Context& cx, const Type& type) {
  if (type.is(Kind::Tuple))
    return spelling(cx, type);
  const std::string dtype = to_string(type.element ? *type.element : type.dtype);
  return type.is(Kind::Team)     ? "team"
         : type.is(Kind::Number) ? dtype
         : type.is(Kind::Array)  ? dtype + "s"
                                 : dtype + "list";
}

} // namespace

void emit(Context& cx, std::string_view line) {
  cx.function->code += concat("#line ", line_of(cx.statement).number, '\n', line, '\n');
}

std::string new_name(Context& cx, std::string_view stem) { return concat(stem, cx.names++); }

Term pin(Context& cx, const Term& term) {
  if (!term.type.is_stored() && term.code.ends_with(')'))
    emit(cx, term.code + ';');
  if (!term.type.is_stored() || term.constant)
    return {term.constant || term.type.is(Kind::Text) ? term.code : "", term.type, term.constant};
  if (!term.items.empty()) {
    Terms items = term.items;
    for (Term& item : items)
      item = pin(cx, item);
    Term pinned = tuple(cx, std::move(items));
    pinned.type.fields = term.type.fields;
    return pinned;
  }
  const std::string name = new_name(cx, "t");
  emit(cx, concat("const auto ", name, " = ", term.code, ';'));
  return {name, term.type};
}

std::string name_of(Context& cx, std::string_view name, const Variable& variable) {
  if (!variable.type.is_stored())
    return {};
  const std::string spelled = spelling(cx, variable.type);
  std::string full = concat(name, '_', suffix_for(cx, variable.type),
                            variable.scope == 0 ? "" : concat('_', variable.scope));
  const auto scope = std::ranges::find(cx.function->scopes, variable.scope, &Scope::id);
  if (scope != cx.function->scopes.end())
    scope->declarations.try_emplace(full, concat(spelled, ' ', full, "{};"));
  return full;
}

std::optional<Term> read_variable(Context& cx, std::string_view name, Span span) {
  const auto found = cx.function->variables.find(name);
  if (found == cx.function->variables.end())
    return std::nullopt;
  const Variable& variable = found->second;
  if (variable.type.is(Kind::Clash) || variable.type.is(Kind::Text)) {
    // It may clash only because an input was taken for a scalar.
    as_array(cx, {"", number_type({}, variable.type)}, 1, span);
  }
  return Term{name_of(cx, name, variable), variable.type, variable.constant};
}

void write_variable(Context& cx, std::string_view name, Term value, Span span) {
  Function& function = *cx.function;
  const std::uint32_t scope = owner_of(function, name).id;
  const auto declared = function.definition.local_types.find(name);
  if (declared != function.definition.local_types.end()) {
    if (declared->second.is_integer())
      guess_integers(cx, value.type);
    value = convert(cx, value, number_type(declared->second), span);
  }
  // A variable that PyKokkos's lambdas capture may change behind our back.
  Variable variable{value.type, scope, cx.is_pykokkos() ? std::nullopt : value.constant};
  variable.type.sources |= function.guard;
  function.variables[name] = variable;
  if (!value.type.is_stored()) {
    pin(cx, value);
    return;
  }
  emit(cx, concat(name_of(cx, name, variable), " = ", value.code,
                  value.type.is(Kind::Array) ? concat(".named(", quoted(name), ");") : ";"));
}

void bind_reference(Context& cx, std::string_view name, const Type& type, const std::string& code) {
  Scope& scope = cx.function->scopes.back();
  const std::string full = name_of(cx, name, cx.function->variables[name] = {type, scope.id});
  scope.declarations[full] = concat("auto& ", full, " = ", code, ';');
}

void flow_into(Context& cx, Join join) {
  Function& function = *cx.function;
  if (!function.is_reachable)
    return;
  Variables& joined = function.joins[join];
  for (const auto& [name, variable] : function.variables) {
    const auto [entry, is_new] = joined.try_emplace(name, variable);
    Variable& wide = entry->second;
    // A lambda's own variables stay within it.
    if (wide.scope != variable.scope)
      continue;
    const Variable before = wide;
    wide.type = unify(wide.type, variable.type);
    wide.constant = wide.constant == variable.constant ? wide.constant : std::nullopt;
    cx.changes += is_new || wide.type != before.type || wide.constant != before.constant ? 1 : 0;
    const Term old{name_of(cx, name, variable), variable.type};
    if (wide.type.is_stored() && name_of(cx, name, wide) != old.code)
      emit(cx, concat(name_of(cx, name, wide), " = ",
                      convert(cx, old, wide.type, cx.statement).code, ';'));
  }
}

void resume_at(Context& cx, Join join) {
  Function& function = *cx.function;
  const auto joined = function.joins.find(join);
  function.is_reachable = joined != function.joins.end();
  function.variables = function.is_reachable ? joined->second : Variables();
  std::erase_if(function.variables, [&](const auto& entry) {
    return std::ranges::count(function.scopes, entry.second.scope, &Scope::id) == 0;
  });
}

std::string in_scope(Context& cx, std::uint32_t id, python::Names owned,
                     llvm::function_ref<void()> body) {
  Function& function = *cx.function;
  std::string outer = std::exchange(function.code, {});
  function.scopes.push_back({id, std::move(owned)});
  body();
  const std::string declarations =
      join(llvm::make_second_range(function.scopes.back().declarations), "\n");
  function.scopes.pop_back();
  return concat(declarations, '\n', std::exchange(function.code, std::move(outer)));
}

} // namespace kernlint::backends::emit
