#include "analyzer/python/evaluator/constructs/classes.h"

#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::python {
namespace {

void inherit(Class& type, Value base) {
  const std::string_view name = external_name(base);
  if (const auto* parent = base.as<Class>()) {
    type.bases.push_back(base);
    // A class that several bases share comes after all of them.
    Values added{base};
    llvm::append_range(added, parent->ancestors);
    std::erase_if(type.ancestors,
                  [&](Value one) { return std::ranges::count(added, one.data, &Value::data) > 0; });
    llvm::append_range(type.ancestors, added);
    type.kind = std::max(type.kind, parent->kind);
    type.is_open |= parent->is_open;
    type.foreign_base = type.foreign_base.empty() ? parent->foreign_base : type.foreign_base;
    if (type.fields.empty() && parent->kind != Class::Kind::Plain)
      type.fields = parent->fields;
  } else if (name == "typing.NamedTuple") {
    type.kind = Class::Kind::NamedTuple;
  } else if (name.starts_with("enum.")) {
    type.kind = Class::Kind::Enum;
    type.is_open |= name != "enum.Enum";
  } else if (!is_one_of(name, "builtins.object abc.ABC typing.Generic typing.Protocol")) {
    type.is_open = true;
    type.foreign_base = type.foreign_base.empty() ? name : type.foreign_base;
  }
}

/// `ClassVar` or `KW_ONLY`, if the annotation is one of those markers.
std::string_view marker_of(Context& cx, const ast::Expr& annotation) {
  const auto* generic = annotation.as<ast::Subscript>();
  return last_part(external_name(evaluate(cx, generic ? *generic->object : annotation)));
}

void collect_fields(Context& cx, Class& type, const ast::Block& body) {
  bool takes_position = true;
  for (const ast::Stmt* stmt : body) {
    const auto* declared = stmt->as<ast::Assign>();
    const auto* name =
        declared && declared->annotation ? declared->targets.front()->as<ast::Name>() : nullptr;
    const std::string_view marker = name ? marker_of(cx, *declared->annotation) : "";
    takes_position &= marker != "KW_ONLY";
    if (!name || marker == "ClassVar" || marker == "KW_ONLY")
      continue;
    const auto member = type.members->variables.find(name->id);
    Class::Field field{name->id, {}, takes_position};
    if (member != type.members->variables.end())
      field.default_value = member->second.value;
    if (const Record* options = record_of(field.default_value, "dataclasses.field"))
      field.takes_position &= !(*options)["init"] && !(*options)["kw_only"];
    const auto old = std::ranges::find(type.fields, field.name, &Class::Field::name);
    (old == type.fields.end() ? type.fields.emplace_back() : *old) = field;
  }
}

Value own_member(Value type, std::string_view name) {
  auto& variables = type.as<Class>()->members->variables;
  const auto own = variables.find(name);
  return own == variables.end() ? Value() : own->second.value;
}

/// A member with the constant of an earlier one is another name for it.
void make_members(Context& cx, Value type) {
  std::map<std::string, Value> by_constant;
  for (auto& [name, cell] : type.as<Class>()->members->variables) {
    if (name.starts_with('_') || cell.value.as<Function>() || cell.value.as<Instance>())
      continue;
    Instance member{.type = type};
    member.attributes["name"].value = string(cx, std::string(name));
    member.attributes["value"].value = cell.value;
    const auto number =
        cell.value.as<Number>() ? cell.value.as<Number>()->integer.constant() : std::nullopt;
    const auto* text = cell.value.as<String>();
    const std::string constant = number ? concat(*number) : text ? concat('"', text->text) : "";
    cell.value = make(cx, std::move(member), cell.value.origin);
    if (!constant.empty())
      cell.value = by_constant.try_emplace(constant, cell.value).first->second;
  }
}

Value default_of(Context& cx, const Class::Field& field, Span span) {
  const Record* options = record_of(field.default_value, "dataclasses.field");
  if (!options)
    return field.default_value;
  const Value factory = (*options)["default_factory"];
  return factory ? call_with(cx, factory, {}, span) : (*options)["default"];
}

Values field_values(Context& cx, const Class& type, const Call& call) {
  Values values;
  std::size_t position = 0;
  for (const Class::Field& field : type.fields) {
    Value value =
        field.takes_position ? call.argument(position++, field.name) : call.keyword(field.name);
    if (!value && !call.is_open())
      value = default_of(cx, field, call.span);
    values.push_back(value ? value : unknown(cx, call.span, std::string(field.name)));
  }
  return values;
}

/// A body that only raises, passes or returns a constant is there to be overridden.
bool is_placeholder(const ast::Function& function) {
  return std::ranges::all_of(function.body, [](const ast::Stmt* stmt) {
    const auto* result = stmt->as<ast::Return>();
    const auto* bare = stmt->as<ast::ExprStatement>();
    const ast::Expr* value = result ? result->value : bare ? bare->value : nullptr;
    if (!value)
      return result || stmt->as<ast::Raise>() || stmt->as<ast::Pass>();
    const auto* display = value->as<ast::Display>();
    return value->as<ast::NoneLiteral>() || value->as<ast::EllipsisLiteral>() ||
           value->as<ast::BoolLiteral>() || value->as<ast::IntLiteral>() ||
           value->as<ast::StringLiteral>() || (display && display->items.empty());
  });
}

Value tuple_attribute(Context& cx, Value self, std::string_view name, Span span) {
  const Tuple& items = *self.as<Tuple>();
  const auto& fields = items.type.as<Class>()->fields;
  const auto field = std::ranges::find(fields, name, &Class::Field::name);
  if (field - fields.begin() < std::ssize(items.items))
    return items.items[field - fields.begin()];
  const Value member = find_member(cx, items.type, name);
  return member ? bind_member(cx, member, self, span) : Value();
}

} // namespace

Value make_class(Context& cx, const ast::ClassDef& node, Span span) {
  Frame& members = cx.frames.emplace_back(Frame{
      .kind = Frame::Kind::Class, .parent = cx.frame, .module = cx.frame->module, .home = cx.path});
  members.type = make(cx, Class{.name = node.name, .members = &members}, span);
  Class& type = *members.type.as<Class>();
  for (const ast::Expr* base : node.bases) {
    const auto* generic = base->as<ast::Subscript>();
    inherit(type, evaluate(cx, generic ? *generic->object : *base));
  }
  for (const ast::Keyword& keyword : node.keywords)
    type.is_open |= external_name(evaluate(cx, *keyword.value)) != "abc.ABCMeta";

  const llvm::SaveAndRestore inside(cx.frame, &members);
  execute(cx, node.body);
  if (type.kind != Class::Kind::NamedTuple || type.bases.empty())
    collect_fields(cx, type, node.body);
  if (type.kind == Class::Kind::Enum)
    make_members(cx, members.type);
  return members.type;
}

Value instantiate(Context& cx, Value type, const Call& call) {
  const Class& info = *type.as<Class>();
  if (info.kind == Class::Kind::Enum || find_member(cx, type, "__new__"))
    return call_unknown(cx, type, call);
  if (info.kind == Class::Kind::NamedTuple)
    return make(cx, Tuple{.items = field_values(cx, info, call), .type = type}, call.span);

  const Value self = make(cx, Instance{.type = type, .opened = {.home = cx.path}}, call.span);
  Instance& instance = *self.as<Instance>();
  if (info.is_open)
    instance.opened.value = none(cx);
  if (const Value initializer = find_member(cx, type, "__init__")) {
    call_value(cx, bind_method(cx, initializer, self, call.span), call);
  } else if (const Value foreign = foreign_method(cx, type, self, "__init__", call.span)) {
    call_value(cx, foreign, call);
  } else if (info.kind == Class::Kind::Dataclass && !info.is_open) {
    const Values values = field_values(cx, info, call);
    for (std::size_t i = 0; i < values.size(); ++i)
      instance.attributes[info.fields[i].name] = {values[i], cx.path};
    if (const Value finish = find_member(cx, type, "__post_init__"))
      call_with(cx, finish, {self}, call.span);
  } else {
    call_unknown(cx, type, call);
  }
  return self;
}

Value any_instance(Context& cx, Value type, std::string_view name, Span span) {
  const Class& info = *type.as<Class>();
  if (info.kind == Class::Kind::Enum)
    return unknown(cx, span, std::string(name));
  if (info.kind != Class::Kind::NamedTuple)
    return make(cx, Instance{.type = type, .opened = {none(cx)}, .is_symbolic = true}, span);
  Tuple fields{.type = type};
  for (const Class::Field& field : info.fields)
    fields.items.push_back(unknown(cx, span, concat(name, '.', field.name)));
  return make(cx, std::move(fields), span);
}

Value class_of(Value value) {
  if (const auto* instance = value.as<Instance>())
    return instance->type;
  return value.as<Tuple>() ? value.as<Tuple>()->type : Value();
}

bool is_subclass(Value type, Value base) {
  return type.data == base.data ||
         std::ranges::count(type.as<Class>()->ancestors, base.data, &Value::data) > 0;
}

Value find_member(Context& cx, Value type, std::string_view name) {
  Value found = own_member(type, name);
  for (const Value ancestor : type.as<Class>()->ancestors)
    found = found ? found : own_member(ancestor, name);
  return found ? narrow(cx, found) : found;
}

Value foreign_method(Context& cx, Value type, Value self, std::string_view name, Span span) {
  const std::string_view base = type.as<Class>()->foreign_base;
  const std::string qualified = base.empty() ? "" : concat(base, '.', name);
  return !base.empty() && cx.library.defines(qualified)
             ? bind_method(cx, external(cx, qualified), self, span)
             : Value();
}

Value bind_member(Context& cx, Value member, Value self, Span span) {
  using Role = Function::Role;
  return split(cx, member, [&](Value one) {
    const auto* function = one.as<Function>();
    const auto* native = one.as<Native>();
    if (function && function->role == Role::ClassMethod)
      return bind_method(cx, one, self.as<Class>() ? self : class_of(self), span);
    if (self.as<Class>() || (function && function->role == Role::Static))
      return one;
    if (function && function->role == Role::Property)
      return call_with(cx, one, {self}, span);
    // Behind an unknown decorator may be a method, which can change its object.
    if (function || (native && native->object->is_method()))
      return bind_method(cx, one, self, span);
    if (one.as<Unknown>() && !one.as<Unknown>()->is_external)
      return unknown(cx, span);
    return one;
  });
}

Value instance_attribute(Context& cx, Value self, std::string_view name, Span span) {
  auto* instance = self.as<Instance>();
  if (!instance)
    return tuple_attribute(cx, self, name, span);
  const auto own = instance->attributes.find(name);
  if (own != instance->attributes.end() && own->second.value)
    return own->second.value;
  const Value member = find_member(cx, instance->type, name);
  const auto* function = member.as<Function>();
  const bool is_code = function ? !(instance->is_symbolic && is_placeholder(*function->syntax))
                                : member.as<Native>() != nullptr;
  if (member && (is_code || !instance->opened.value))
    return bind_member(cx, member, self, span);
  if (const Value method = member ? Value() : foreign_method(cx, instance->type, self, name, span))
    return method;
  // It is the same at each read, until something may have changed it.
  Cell& cell = instance->attributes[keep(cx, name)];
  cx.journal.emplace_back(&cell, Value());
  return cell.value = unknown(cx, span, concat("self.", name));
}

bool may_be_false(Context& cx, Value value) {
  const auto* instance = value.as<Instance>();
  return instance &&
         (instance->type.as<Class>()->is_open || find_member(cx, instance->type, "__bool__") ||
          find_member(cx, instance->type, "__len__"));
}

} // namespace kernlint::python
