// Scopes, declarations and jumps.
#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/cpp/evaluator/memory/lost_locals.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

void destroy(Context& cx, CellId id) {
  const Variable& variable = cx.unit[cx.cells[static_cast<std::size_t>(id)].variable];
  if (cx.unit[variable.type].kind != Type::Kind::Record || cx.lowering || !cx.state.is_reachable)
    return;
  const Place* place = add_place(cx, {.cell = id});
  const FunctionId destructor = record_of(cx.unit, variable.type).destructor;
  if (cx.unit[destructor].body != NodeId::None)
    run_function(cx, destructor, place, {}, cx.unit.span(variable.range));
  else if (destructor != FunctionId::None)
    poke(cx, *place, {});
  for (const auto listener : cx.library.on_destroy)
    listener(cx, variable, peek(cx, *place));
}

/// A static variable may hold what an earlier call left in it, so its initial value is not kept. If
/// that value owns memory, the variable is still taken to own some.
void declare_static(Context& cx, VariableId id) {
  const Variable& variable = cx.unit[id];
  if (cx.globals.contains(id))
    return;
  const Value value = evaluate(cx, cx.unit[variable.initializer]);
  const Place& place = *place_of(cx, id);
  if (cx.unit[variable.type].is_const && value.constant())
    poke(cx, place, value);
  else if (const auto* handle = value.as<Handle>(); handle && handle->allocation->is_owned)
    poke(cx, place,
         {Handle{allocate(
             cx,
             {variable.name, handle->allocation->origin, handle->allocation->memory, {}, true})}});
}

void declare(Context& cx, VariableId id) {
  const Variable& variable = cx.unit[id];
  const Node& initializer = cx.unit[variable.initializer];
  const Type::Kind kind = cx.unit[variable.type].kind;
  if (variable.storage != Variable::Storage::Local)
    declare_static(cx, id);
  else if (cx.unit.is_empty(initializer))
    cx.frame->variables[id] =
        new_cell(cx, id, kind == Type::Kind::Pointer ? Value{Null{true}} : Value());
  else if (kind == Type::Kind::Reference)
    bind_variable(cx, id, {&initializer, locate(cx, initializer)});
  else
    bind_variable(cx, id, {&initializer, nullptr, evaluate(cx, initializer)});
}

void initialize(Context& cx, const Node& node) {
  const Node& source = cx.unit.child(node, 0);
  const Place& self = *cx.frame->self;
  if (node.variable != VariableId::None) {
    Place field = self;
    field.fields.push_back(node.variable);
    const bool is_reference = cx.unit[cx.unit[node.variable].type].kind == Type::Kind::Reference;
    const Value value =
        is_reference ? Value{Pointer{locate(cx, source), true}} : evaluate(cx, source);
    store(cx, field, value, cx.unit[node.variable].type, cx.unit.span(source));
    return;
  }
  const Value base = evaluate(cx, source);
  const Value own = peek(cx, self);
  Fields fields = own.as<Object>() ? *own.as<Object>()->fields : Fields();
  if (const auto* inherited = base.as<Object>())
    fields.insert(inherited->fields->begin(), inherited->fields->end());
  poke(cx, self, make_object(cx, std::move(fields)));
}

void jump(Context& cx, ir::Exit::Kind kind, std::size_t depth, State& target, Span span) {
  leave_scopes(cx, depth);
  emit(cx, ir::Exit{kind}, {}, span);
  join_into(cx, target, cx.state);
  cx.state.is_reachable = false;
  ++cx.frame->jumps;
}

void execute_return(Context& cx, const Node& node) {
  Frame& frame = *cx.frame;
  const Node& operand = cx.unit.child(node, 0);
  const bool is_reference = cx.unit[cx.unit[frame.function].result].kind == Type::Kind::Reference;
  const Value value = is_reference ? Value{Pointer{locate(cx, operand)}} : evaluate(cx, operand);
  if (!cx.state.is_reachable)
    return;
  if (cx.lowering && (value.op || value.as<Integer>() || value.as<Real>())) {
    if (!frame.result_variable)
      frame.result_variable = new_variable(cx, "result");
    emit(cx, ir::Write{*frame.result_variable, operation_of(cx, value)}, {}, cx.unit.span(node));
  }
  frame.result = frame.result ? join(cx, *frame.result, value) : Value{value.data, value.origin};
  // What is returned has moved out of its variable.
  const Node& moved = operand.kind == Kind::Construct ? cx.unit.child(operand, 0) : operand;
  if (moved.kind == Kind::Variable &&
      cx.unit[cx.unit[moved.variable].type].kind == Type::Kind::Record &&
      cx.unit[moved.variable].storage == Variable::Storage::Local)
    poke(cx, *place_of(cx, moved.variable), {});
  jump(cx, ir::Exit::Kind::Return, 0, frame.returned, cx.unit.span(node));
}

void execute_break(Context& cx, const Node& node) {
  const bool is_break = node.kind == Kind::Break;
  auto& targets = cx.frame->targets;
  const auto target =
      std::find_if(targets.rbegin(), targets.rend(),
                   [&](const Frame::Target& each) { return is_break || each.is_loop; });
  if (target != targets.rend()) {
    jump(cx, is_break ? ir::Exit::Kind::Break : ir::Exit::Kind::Continue, target->depth,
         is_break ? target->broken : target->continued, cx.unit.span(node));
  }
}

/// Text that Clang dropped may do anything with the variables that it names.
void execute_lost(Context& cx, const Node& node) {
  const Span span = cx.unit.span(node);
  const auto code = std::ranges::find(cx.unit.unparsed, node.range, &Unparsed::range);
  for (const auto& [id, place] : cx.frame->variables) {
    if (code->names.contains(cx.unit[id].name))
      escape(cx, *place);
  }
  if (cx.frame->self)
    escape(cx, *cx.frame->self);
  const Call call{node, span};
  for (const auto listener : cx.library.on_call)
    listener(cx, call, false);
  forget_escaped(cx, true);
  emit_opaque(cx, "unread code", {}, {}, span, ir::Opaque::Effect::Control);
}

} // namespace

void leave_scopes(Context& cx, std::size_t depth) {
  for (std::size_t scope = cx.frame->scopes.size(); scope-- > depth;) {
    for (std::size_t i = cx.frame->scopes[scope].size(); i-- > 0;)
      destroy(cx, cx.frame->scopes[scope][i]);
    const std::vector<CellId>& gone = cx.frame->scopes[scope];
    if (!gone.empty())
      std::erase_if(cx.state.cells,
                    [&](const auto& cell) { return std::ranges::binary_search(gone, cell.first); });
  }
}

void in_scope(Context& cx, llvm::function_ref<void()> body) {
  cx.frame->scopes.emplace_back();
  body();
  leave_scopes(cx, cx.frame->scopes.size() - 1);
  cx.frame->scopes.pop_back();
}

void bind_variable(Context& cx, VariableId id, const Argument& argument) {
  const Variable& variable = cx.unit[id];
  const Type& type = cx.unit[variable.type];
  if (argument.place && (type.kind == Type::Kind::Reference || type.kind == Type::Kind::Unknown)) {
    cx.frame->variables[id] = argument.place;
    note_name(cx, cx.unit.span(variable.range), id, *argument.place, true);
    return;
  }
  const Value value = value_of(cx, argument);
  const Place* place = cx.frame->variables[id] = new_cell(cx, id, {});
  if (place->cell == CellId::None)
    return;
  // What a reference from out of sight names may lie anywhere.
  cx.cells.back().is_on_host &= type.kind != Type::Kind::Reference;
  if (argument.node || value.op || !value.as<Unknown>())
    store(cx, *place, value, variable.type, cx.unit.span(variable.range));
  if (is_integral(plain(cx.unit, variable.type)) && value.as<Unknown>()) {
    const Value symbol =
        fresh_integer(cx, variable.name, range_of_values(plain(cx.unit, variable.type)));
    poke(cx, *place, symbol);
    note_lost_value(cx, *place, symbol);
  }
  // A handle that was first made in one arm of a branch would be lost where the arms join.
  if (value.as<Unknown>() && !cx.lowering && variable.storage == Variable::Storage::Parameter &&
      cx.library.handles.contains(record_of(cx.unit, variable.type).name))
    allocation_of(load(cx, *place, plain(cx.unit, variable.type).plain, {}))->holder = id;
  note_name(cx, cx.unit.span(variable.range), id, *place, true);
}

void execute(Context& cx, const Node& node) {
  const llvm::SaveAndRestore<std::uint32_t> nesting(cx.depth, cx.depth + 1);
  // A `goto` may come here from anywhere.
  if (node.kind == Kind::Label || node.kind == Kind::Case) {
    cx.state.is_reachable = true;
    forget_all(cx);
  }
  if (!cx.state.is_reachable && (cx.lowering || !is_in_callee(cx)))
    cx.covered.insert(cx.is_exhausted ? Span() : cx.unit.span(node));
  if (cx.unit.is_empty(node) || !step(cx))
    return;
  switch (node.kind) {
  case Kind::Block:
    in_scope(cx, [&] {
      for (const NodeId statement : node.children)
        execute(cx, cx.unit[statement]);
    });
    break;
  case Kind::Declare: declare(cx, node.variable); break;
  case Kind::Initialize: initialize(cx, node); break;
  case Kind::If: execute_if(cx, node); break;
  case Kind::Switch: execute_switch(cx, node); break;
  case Kind::Try: execute_try(cx, node); break;
  case Kind::Loop: in_scope(cx, [&] { execute_loop(cx, node); }); break;
  case Kind::ForEach: execute_for_each(cx, node); break;
  case Kind::Return: execute_return(cx, node); break;
  case Kind::Break:
  case Kind::Continue: execute_break(cx, node); break;
  case Kind::Goto:
    emit_opaque(cx, "goto", {}, {}, cx.unit.span(node), ir::Opaque::Effect::Control);
    cx.state.is_reachable = false;
    ++cx.frame->jumps;
    break;
  case Kind::Lost: execute_lost(cx, node); break;
  case Kind::Label:
  case Kind::Case: break;
  // A call that returns a reference does not read the object.
  case Kind::Call: evaluate_call(cx, node); break;
  default: evaluate(cx, node);
  }
}

} // namespace kernlint::cpp
