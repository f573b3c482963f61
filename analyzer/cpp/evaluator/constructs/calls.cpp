#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

/// Whether a value of this type can tell a launch something: a size, a pointer or an object.
bool can_inform(const Type& type) {
  return type.kind != Type::Kind::Void && type.kind != Type::Kind::Float;
}

/// A function that meets no framework matters if it can give its caller such a value, or if it gets
/// memory that the host must not touch.
bool can_matter(const Context& cx, const Call& call) {
  const Function& function = cx.unit[call.function];
  const auto is_result = [&](VariableId id) {
    const Type& type = cx.unit[cx.unit[id].type];
    return (type.kind == Type::Kind::Reference || type.kind == Type::Kind::Pointer) &&
           !cx.unit[type.element].is_const && can_inform(cx.unit[type.element]);
  };
  return can_inform(cx.unit[function.result]) || function.kind != Function::Kind::Free ||
         function.parameters.empty() || std::ranges::any_of(function.parameters, is_result) ||
         std::ranges::any_of(call.arguments, [](const Argument& argument) {
           const Allocation* allocation = allocation_of(argument.value);
           return allocation && allocation->memory == Memory::Device;
         });
}

/// The `#if` in a function for both sides may have chosen the device's version.
bool has_conditionals(const Unit& unit, const Function& function) {
  return find_mark(function.marks, "device") &&
         std::ranges::any_of(unit.inactive,
                             [&](Range range) { return function.extent.contains(range); });
}

/// Notes that a call which matters is not followed. Always false.
bool give_up(Context& cx, const Call& call, Budget budget) {
  note_spent(budget);
  if (!cx.lowering && call.span && cx.unit[call.function].origin == Origin::User)
    cx.facts.gaps.push_back({Skipped::Kind::Part, call.span, std::string(describe(budget))});
  return false;
}

bool can_follow(Context& cx, const Call& call) {
  const Function& function = cx.unit[runnable(cx.unit, call.function)];
  if (function.body == NodeId::None || function.is_virtual || function.is_damaged ||
      (cx.side == Side::Host && has_conditionals(cx.unit, function)))
    return false;
  for (const Frame* frame = cx.frame; frame; frame = frame->caller) {
    if (frame->function == runnable(cx.unit, call.function))
      return (cx.lowering || is_relevant(cx, call.function)) &&
             give_up(cx, call, Budget::CallDepth);
  }
  if (!cx.lowering && !is_relevant(cx, call.function))
    return can_matter(cx, call) && !exceeds(cx.steps > plain_call_steps, Budget::Steps);
  return cx.steps <= soft_step_limit || give_up(cx, call, Budget::Steps);
}

void bind_captures(Context& cx, const Place& closure) {
  const Value captured = peek(cx, closure);
  cx.frame->self = nullptr;
  if (!captured.as<Object>())
    return;
  for (const auto& [variable, value] : *captured.as<Object>()->fields) {
    Place copy = closure;
    copy.fields.push_back(variable);
    const auto* pointer = value.as<Pointer>();
    const Place* place =
        pointer && pointer->is_reference ? pointer->place : add_place(cx, std::move(copy));
    (variable == VariableId::None ? cx.frame->self : cx.frame->variables[variable]) = place;
  }
}

/// Gives the constants of a template the values that they have in this instance.
void bind_constants(Context& cx, const Function& instance) {
  for (const auto [constant, argument] : llvm::zip(instance.constants, instance.arguments)) {
    if (constant != VariableId::None && cx.unit[argument].kind == Type::Kind::Constant)
      cx.frame->variables[constant] = new_cell(cx, constant, integer(cx.unit[argument].count));
  }
}

/// In a template, the only function of the user's that takes so many arguments.
FunctionId only_candidate(const Unit& unit, const Node& call) {
  const auto fits = [&](FunctionId id) {
    const auto& parameters = unit[id].parameters;
    const auto is_optional = [&](VariableId parameter) { return unit[parameter].is_optional; };
    return parameters.size() == call.children.size() ||
           std::ranges::any_of(parameters, is_optional);
  };
  const auto found = std::ranges::find_if(call.candidates, fits);
  const bool is_only = std::ranges::count_if(call.candidates, fits) == 1 &&
                       unit[*found].origin == Origin::User &&
                       unit[*found].parameters.size() == call.children.size();
  return is_only && !call.flag && !call.is_damaged ? *found : FunctionId::None;
}

/// `a = b`, where the compiler or a library supplies the operator.
bool is_plain_assignment(const Context& cx, const Call& call) {
  const Function& function = cx.unit[call.function];
  return short_name(call.name) == "operator=" && call.arguments.size() == 1 && call.object.place &&
         (function.is_implicit || function.origin != Origin::User);
}

Value assign_object(Context& cx, const Call& call) {
  const Argument& source = call.arguments[0];
  const bool is_alike =
      record_of(cx.unit, source.node->type).name == record_of(cx.unit, call.object.node->type).name;
  const Value value = value_of(cx, source);
  store(cx, *call.object.place, is_alike ? value : Value(), call.object.node->type,
        cx.unit.span(*call.object.node));
  return {Pointer{call.object.place}};
}

const Model* find_model(const Context& cx, const Call& call) {
  const auto find = [](const llvm::StringMap<Model>& models, std::string_view name) {
    const auto found = models.find(name);
    return found == models.end() ? nullptr : &found->second;
  };
  if (const Model* own = find(cx.library.models, call.name); own || is_plain_assignment(cx, call))
    return own;
  if (const Model* method = call.object.node ? find(cx.library.methods,
                                                    record_of(cx.unit, call.object.node->type).name)
                                             : nullptr)
    return method;
  return cx.unit[call.function].origin == Origin::Model
             ? find(cx.library.makers, record_of(cx.unit, call.node.type).name)
             : nullptr;
}

Value perform(Context& cx, const Call& call, const Place* self) {
  const Function& function = cx.unit[call.function];
  const bool is_users =
      call.function == FunctionId::None
          ? std::ranges::any_of(call.node.candidates,
                                [&](FunctionId id) { return cx.unit[id].origin == Origin::User; })
          : function.origin == Origin::User;
  const Model* model = is_users ? nullptr : find_model(cx, call);
  const bool is_library = model || (call.function != FunctionId::None && !is_users);
  const bool follows = can_follow(cx, call);
  for (const auto listener : cx.library.on_call)
    listener(cx, call, follows || is_library || function.is_implicit);
  if (model)
    return (*model)(cx, call);
  if (is_plain_assignment(cx, call))
    return assign_object(cx, call);
  Value result = follows ? run_function(cx, call.function, self, call.arguments, call.span)
                         : call_unknown(cx, call);
  if (!follows && !is_library && !function.is_implicit && !cx.lowering)
    forget_escaped(cx, function.body != NodeId::None);
  if (function.is_noreturn) {
    emit(cx, ir::Exit{ir::Exit::Kind::Raise}, {}, call.span);
    cx.state.is_reachable = false;
  }
  return result;
}

std::string_view keep_name(Context& cx, std::string name) {
  return *cx.facts.strings.insert(std::move(name)).first;
}

/// A call of the conversion operator of a library's number class, as in `float(some_half)`.
bool is_number_conversion(const Context& cx, const Call& call) {
  const Function& function = cx.unit[call.function];
  return call.object.place && call.function != FunctionId::None &&
         function.origin != Origin::User && function.is_const &&
         call.name.find("::operator ") != std::string_view::npos &&
         is_arithmetic(plain(cx.unit, call.node.type));
}

/// From the entry of the function, or else of the innermost class or namespace around it.
std::optional<ir::Opaque::Effect> listed_effect(const Library& library, std::string_view name) {
  while (!library.effects.contains(name)) {
    const std::size_t scope = name.size() - short_name(name).size();
    if (scope == 0)
      return std::nullopt;
    name = name.substr(0, scope - 2);
  }
  return library.effects.at(name);
}

ir::Opaque::Effect effect_of(const Context& cx, const Call& call) {
  using Effect = ir::Opaque::Effect;
  const Function& function = cx.unit[call.function];

  if (call.node.is_damaged)
    return Effect::Control;
  if (call.function == FunctionId::None) {
    const bool is_users = std::ranges::any_of(
        call.node.candidates, [&](FunctionId id) { return cx.unit[id].origin == Origin::User; });
    if (call.node.kind == Kind::Call ? is_users || call.node.candidates.empty()
                                     : call.name == "asm")
      return Effect::Order;
  } else if (function.origin == Origin::User && !function.is_implicit) {
    return Effect::Order;
  }
  if (const auto listed = listed_effect(cx.library, call.name))
    return *listed;
  if (is_number_conversion(cx, call))
    return Effect::Pure;
  const bool takes_numbers = std::ranges::all_of(call.arguments, [&](const Argument& each) {
    return is_arithmetic(plain(cx.unit, each.node->type));
  });
  return takes_numbers && call.function != FunctionId::None && !call.object.place ? Effect::Pure
                                                                                  : Effect::Private;
}

/// What an unseen function may do with one argument.
Value pass_to_unknown(Context& cx, const Argument& argument, bool is_library) {
  const Node& node = *argument.node;
  const Value value = argument.place ? peek(cx, *argument.place) : argument.value;
  if (argument.place && node.use == Node::Use::Reference) {
    // A library changes what it is given, and keeps no reference to it.
    is_library ? forget(cx, *argument.place) : escape(cx, *argument.place);
    escape(cx, value);
    return argument.place->allocation ? Value{Pointer{argument.place}} : Value();
  }
  const Type& type = cx.unit[node.type];
  const auto* pointer = value.as<Pointer>();
  if (pointer && is_library && !cx.unit[type.element].is_const)
    forget(cx, *pointer->place);
  else if (!pointer || !cx.unit[type.element].is_const)
    escape(cx, value);
  return value_of(cx, argument);
}

} // namespace

Argument evaluate_argument(Context& cx, const Node& node) {
  // A temporary in a cell would lose the operation that made it.
  if (node.use == Node::Use::Value || (!node.is_lvalue && is_small_float(cx.unit, node.type)))
    return {&node, nullptr, evaluate(cx, node)};
  return {&node, locate(cx, node)};
}

Call evaluate_arguments(Context& cx, const Node& node) {
  Call call{node, cx.unit.span(node), callee_name(cx.unit, node), node.function};
  const bool has_object = node.kind == Kind::Call && node.flag && !node.children.empty();
  if (has_object) {
    const Node& callee = cx.unit.child(node, 0);
    // The object of a method that a template has yet to resolve.
    const bool is_open = callee.kind == Kind::Member && callee.variable == VariableId::None;
    const Node& object = is_open ? cx.unit.child(callee, 0) : callee;
    if (const Record& owner = record_of(cx.unit, object.type);
        call.name.empty() && owner.origin == Origin::Model)
      call.name = keep_name(cx, concat(owner.name, "::", is_open ? callee.text : "operator()"));
    call.object = {&object, cx.unit.is_empty(object) && cx.frame->self ? cx.frame->self
                                                                       : locate(cx, object)};
  }
  for (std::size_t i = has_object ? 1 : 0; i < node.children.size(); ++i)
    call.arguments.push_back(evaluate_argument(cx, cx.unit.child(node, i)));
  return call;
}

Value value_of(Context& cx, const Argument& argument) {
  if (!argument.place)
    return argument.value;
  return argument.node
             ? load(cx, *argument.place, argument.node->type, cx.unit.span(*argument.node))
             : peek(cx, *argument.place);
}

Value value_of(Context& cx, const Call& call, std::size_t index) {
  return index < call.arguments.size() ? value_of(cx, call.arguments[index]) : Value();
}

Value evaluate_call(Context& cx, const Node& node) {
  Call call = evaluate_arguments(cx, node);
  if (!cx.state.is_reachable)
    return {};
  if (call.function == FunctionId::None && call.object.place) {
    const Value callee = peek(cx, *call.object.place);
    if (const auto* pointed = callee.as<Callable>()) {
      call.function = pointed->function;
      call.name = cx.unit[call.function].name;
    }
  }
  if (call.function == FunctionId::None)
    call.function = only_candidate(cx.unit, node);
  const Value result = perform(cx, call, call.object.place);
  if (node.function == FunctionId::None || !node.constant || result.constant())
    return result;
  const Value constant = integer(*node.constant, call.span);
  return node.is_lvalue ? Value{Pointer{new_cell(cx, {}, constant)}} : constant;
}

Value construct(Context& cx, const Node& node) {
  const Function& function = cx.unit[node.function];
  Call call = evaluate_arguments(cx, node);
  if (const Record& type = record_of(cx.unit, node.type);
      call.name.empty() && type.origin == Origin::Model)
    call.name = keep_name(cx, concat(type.name, "::", short_name(type.name)));
  if (call.name.empty() || !cx.state.is_reachable)
    return call_unknown(cx, call);
  if (function.kind == Function::Kind::Copy &&
      (function.is_implicit || function.origin != Origin::User)) {
    for (const auto listener : cx.library.on_call)
      listener(cx, call, true);
    return value_of(cx, call, 0);
  }
  const Place* self = new_cell(cx, {}, {});
  const bool is_modelled = (node.function == FunctionId::None || function.origin != Origin::User) &&
                           find_model(cx, call);
  const Value result = perform(cx, call, self);
  const Value made = is_modelled ? result : peek(cx, *self);
  return {made.data, call.span, !is_modelled && made.as<Unknown>() ? result.op : std::nullopt};
}

FunctionId runnable(const Unit& unit, FunctionId id) {
  return unit[id].pattern == FunctionId::None ? id : unit[id].pattern;
}

Value run_function(Context& cx, FunctionId instance, const Place* self,
                   const std::vector<Argument>& arguments, Span call) {
  const FunctionId id = runnable(cx.unit, instance);
  const Function& function = cx.unit[id];
  Frame frame{.function = id, .call = call, .caller = cx.frame, .self = self};
  const llvm::SaveAndRestore<Frame*> entering(cx.frame, &frame);
  const llvm::SaveAndRestore<bool> speculation(cx.is_speculative);
  const bool was_reachable = cx.state.is_reachable;
  const std::vector<Bound> bounds = cx.lowering ? cx.state.bounds : std::vector<Bound>();
  cx.called.insert(id);
  const bool is_kernel = cx.lowering && !std::exchange(cx.lowering->is_entered, true);
  ir::Block body = emit_block(cx, [&] {
    in_scope(cx, [&] {
      if (self && function.kind == Function::Kind::Lambda)
        bind_captures(cx, *self);
      bind_constants(cx, cx.unit[instance]);
      for (std::size_t i = 0; i < function.parameters.size(); ++i)
        bind_variable(cx, function.parameters[i], i < arguments.size() ? arguments[i] : Argument());
      for (const VariableId parameter :
           is_kernel ? function.parameters : std::vector<VariableId>()) {
        if (cx.unit[cx.unit[parameter].type].kind == Type::Kind::Record)
          cx.lowering->changed.erase(frame.variables[parameter]->cell);
      }
      execute(cx, cx.unit[function.body]);
    });
  });
  join_into(cx, cx.state, frame.returned);
  // What a host function has asserted holds in its caller too.
  if (cx.lowering)
    cx.state.bounds = bounds;
  if (is_kernel) {
    std::ranges::copy(body, std::back_inserter(*cx.lowering->block));
  } else if (cx.lowering && !body.empty()) {
    const llvm::SaveAndRestore<bool> before(cx.state.is_reachable, was_reachable);
    emit(cx,
         ir::Call{function.kind == Function::Kind::Lambda ? "lambda" : function.name,
                  std::move(body)},
         {}, call);
  }
  Value result = frame.result.value_or(Value());
  if (frame.result_variable && !result.constant())
    result.op =
        emit(cx, ir::Read{*frame.result_variable}, dtype_of(cx.unit[function.result]), call).op;
  return result;
}

Value call_unknown(Context& cx, const Call& call) {
  const Function& function = cx.unit[call.function];
  const bool is_library = call.function != FunctionId::None && function.origin != Origin::User;
  Values operands;
  if (call.object.place && (!function.is_const || function.kind == Function::Kind::Lambda))
    operands.push_back(pass_to_unknown(cx, call.object, is_library));
  else if (cx.lowering && is_number_conversion(cx, call))
    operands.push_back(value_of(cx, call.object));
  for (const Argument& argument : call.arguments)
    operands.push_back(pass_to_unknown(cx, argument, is_library));
  const Value result =
      emit_opaque(cx, call.name.empty() ? "call" : call.name, operands, call.node.type, call.span,
                  cx.lowering ? effect_of(cx, call) : ir::Opaque::Effect());
  return call.node.is_lvalue && cx.lowering ? Value{Pointer{new_cell(cx, {}, {})}} : result;
}

bool is_relevant(Context& cx, FunctionId id) {
  id = runnable(cx.unit, id);
  const Function& function = cx.unit[id];
  if (function.origin != Origin::User)
    return function.origin == Origin::Model;
  // The entry is made first, so that recursion ends.
  if (const auto [known, is_new] = cx.relevance.try_emplace(id, false); !is_new)
    return known->second;
  const bool relevant = contains(cx.unit, cx.unit[function.body], [&](const Node& node) {
    const auto meets = [&](FunctionId callee) {
      return callee != FunctionId::None && is_relevant(cx, callee);
    };
    return node.kind == Kind::Launch || meets(node.function) ||
           std::ranges::any_of(node.candidates, meets) ||
           (node.kind == Kind::Call && cx.library.models.contains(node.text));
  });
  return cx.relevance[id] = relevant;
}

} // namespace kernlint::cpp
