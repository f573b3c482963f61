#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/hints.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/evaluator/values/containers.h"
#include "analyzer/python/evaluator/values/values.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

/// The frame whose variable `name` is, for code in `start`. The module's if no other has it.
Frame& owner_of(Frame& start, std::string_view name) {
  for (Frame* frame = &start; frame->kind != Frame::Kind::Module; frame = frame->parent) {
    if (frame->kind == Frame::Kind::Class && frame != &start)
      continue;
    if (frame->scope && frame->scope->globals.contains(name))
      break;
    if (frame->scope ? frame->scope->slots.contains(name) : frame->variables.contains(name))
      return *frame;
  }
  return *start.module->globals;
}

void assign_items(Context& cx, const ast::Exprs& targets, Value value, Span statement) {
  std::optional<std::size_t> star;
  for (std::size_t i = 0; i < targets.size(); ++i)
    star = targets[i]->as<ast::Starred>() ? i : star;
  if (cx.dialect && !star)
    cx.dialect->observe(
        cx, {Event::Kind::Unpack, "=", {value}, integer(cx, std::ssize(targets)), statement});
  const Values parts = unpack(cx, value, targets.size(), star, statement);
  for (std::size_t i = 0; i < targets.size(); ++i)
    assign(cx, i == star ? *targets[i]->as<ast::Starred>()->value : *targets[i], parts[i],
           statement);
}

/// The value of the variable `name`, which has the assigned `cell` in the frame `owner`.
Value read_cell(Context& cx, const Frame& owner, const Cell& cell, std::string_view name,
                Span span) {
  if (cx.root_run)
    note_use(cx, cell.assigned);
  Value value = narrow(cx, cell.value);
  const auto* choice = value.as<Choice>();
  const auto is_lazy = [](const Alternative& one) { return one.value.as<LazyImport>(); };
  if (value.as<LazyImport>() || (choice && std::ranges::any_of(choice->alternatives, is_lazy)))
    return split(cx, value, [&](Value one) {
      const auto* lazy = one.as<LazyImport>();
      return lazy ? attribute(cx, lazy->module, lazy->name, span) : one;
    });
  if (!cx.dialect)
    return value;
  value = trace_read(cx, cell, value, span);
  return &owner == cx.frame || !span ? value
                                     : cx.dialect->outer_variable(cx, owner, name, value, span);
}

} // namespace

void name_after_variable(Context& cx, Value value, std::string_view name) {
  // A helper's names mean nothing to its caller, and it may be called for several things.
  if (cx.caller_paths && !cx.dialect)
    return;
  if (auto* opaque = value.as<Unknown>(); opaque && opaque->name.empty())
    opaque->name = intern(cx, name);
  const auto* number = value.as<Number>();
  const auto* opaque = value.as<Unknown>();
  const Size size = number ? number->integer : opaque ? opaque->number.value_or(0) : 0;
  const auto atom = size.is_unknown() ? std::nullopt : size.atom();
  if (atom && name != "_" && cx.sizes.atom(*atom).kind == Atom::Kind::Symbol &&
      cx.sizes.atom(*atom).name.find_first_of("?[") != std::string::npos)
    cx.sizes.rename(*atom, std::string(name));
}

Cell* find_variable(Context& cx, std::string_view name) {
  Cell* cell = owner_of(*cx.frame, name).variables.lookup(name);
  return cell && cell->value ? cell : nullptr;
}

Cell& variable_for_writing(Context& cx, std::string_view name) {
  Frame& frame = cx.frame->scope ? owner_of(*cx.frame, name) : *cx.frame;
  return frame.variables.add(name, frame.home);
}

Value read_variable(Context& cx, const ast::Name& name, Span span) {
  const Cell* cell = cx.frame->variables.local(name);
  return cell && cell->value ? read_cell(cx, *cx.frame, *cell, name.id, span)
                             : read_variable(cx, name.id, span);
}

Value read_variable(Context& cx, std::string_view name, Span span) {
  const Frame& owner = owner_of(*cx.frame, name);
  if (const Cell* cell = owner.variables.lookup(name); cell && cell->value)
    return read_cell(cx, owner, *cell, name, span);
  if (owner.kind != Frame::Kind::Module)
    return unknown(cx, span);
  if (const Value imported = star_imported(cx, *cx.frame->module, name))
    return cx.dialect && span && &owner != cx.frame
               ? cx.dialect->outer_variable(cx, owner, name, imported, span)
               : imported;
  if (const Value meaning = cx.dialect ? cx.dialect->free_name(cx, name) : Value())
    return meaning;
  struct Builtins : llvm::StringMap<Value> {};
  Value& builtin = state_of<Builtins>(cx)[name];
  if (!builtin)
    builtin = external(cx, concat("builtins.", name));
  return builtin;
}

void assign_variable(Context& cx, std::string_view name, Value value, Span span,
                     const ast::Expr* annotation) {
  if (cx.dialect)
    value = cx.dialect->assigned(cx, name, annotation, value);
  if (const Value target = cx.frame->kind == Frame::Kind::Module
                               ? alias_target(cx, *cx.frame->module, name)
                               : Value())
    value = target;
  name_after_variable(cx, value, name);
  Cell& cell = variable_for_writing(cx, name);
  write(cx, cell, value);
  cell.assigned = span;
  trace_write(cx, cell, name, value, span);
  record_local(cx, name, value, span);
  if (span.end - span.begin == name.size())
    note_name(cx, span, value, true);
}

void assign(Context& cx, const ast::Expr& target, Value value, Span statement) {
  if (const auto* name = target.as<ast::Name>()) {
    assign_variable(cx, name->id, value, target.span);
  } else if (const auto* display = target.as<ast::Display>()) {
    assign_items(cx, display->items, value, statement);
  } else if (const auto* member = target.as<ast::Attribute>()) {
    set_attribute(cx, evaluate(cx, *member->object), member->name, value, target.span);
  } else if (const auto* item = target.as<ast::Subscript>()) {
    const Value object = evaluate(cx, *item->object);
    store_item(cx, object, evaluate(cx, *item->index), value, statement);
  }
}

} // namespace kernlint::python
