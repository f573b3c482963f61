#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

/// A constant that stands outside the running code is evaluated when it is first read, and again
/// wherever a join has lost it.
void initialize_constant(Context& cx, const Variable& variable, const Place& place) {
  if (place.cell == CellId::None || !cx.unit[variable.type].is_const ||
      !peek(cx, place).as<Unknown>() || variable.storage != Variable::Storage::Global)
    return;
  // `const int n = n + 1;` must end.
  poke(cx, place, {Null{true}});
  const llvm::SaveAndRestore<Lowering*> on_host(cx.lowering, nullptr);
  const llvm::SaveAndRestore<Side> nowhere(cx.side, Side::Unknown);
  poke(cx, place, evaluate(cx, cx.unit[variable.initializer]));
}

const Place* locate_variable(Context& cx, const Node& node) {
  const Variable& variable = cx.unit[node.variable];

  const Place* place = place_of(cx, node.variable);
  initialize_constant(cx, variable, *place);
  if (node.constant && !peek(cx, *place).constant()) {
    // This is no change to a value that the launch gave.
    const llvm::SaveAndRestore<Lowering*> on_host(cx.lowering, nullptr);
    poke(cx, *place, integer(*node.constant, cx.unit.span(variable.range)));
  }
  note_name(cx, cx.unit.span(node), node.variable, *place, false);
  return place;
}

/// The members of a union overlap, so their values are not tracked. But arrays in a union in shared
/// memory are treated as fields, which misses only the races between two members.
bool is_like_field(const Unit& unit, const Node& member, const Place& object) {
  return !record_of(unit, unit.child(member, 0).type).is_union ||
         (object.allocation && object.allocation->memory == Memory::Shared &&
          unit[member.type].kind == Type::Kind::Array);
}

const Place* locate_member(Context& cx, const Node& node) {
  const Place* object = locate(cx, cx.unit.child(node, 0));
  if (node.variable != VariableId::None && is_like_field(cx.unit, node, *object)) {
    const Place* field = field_of(cx, *object, node.variable);
    note_name(cx, cx.unit.span(node), node.variable, *field, false);
    return field;
  }
  if (node.use == Node::Use::Reference)
    escape(cx, *object);
  return add_place(cx, {.allocation = object->allocation, .container = object->container});
}

const Place* locate_element(Context& cx, const Node& node) {
  const Node& base = cx.unit.child(node, 0);
  const Value pointer = evaluate(cx, base);
  const Value index = evaluate(cx, cx.unit.child(node, 1));
  if (!pointer.as<Pointer>())
    return add_place(cx, {});
  return target_of(cx, compute(cx, "+", pointer, index, base.type, cx.unit.span(node)));
}

/// Gives the target, and in `result` what the expression gives.
const Place* assign(Context& cx, const Node& node, Value& result) {
  const Node& target = cx.unit.child(node, 0);
  const Node& source = cx.unit.child(node, 1);
  const Span span = cx.unit.span(node);
  const bool is_step = node.kind == Kind::Increment;
  Value value = is_step ? integer(1) : evaluate(cx, source);
  const Place* place = locate(cx, target);
  Value old;
  if (!node.text.empty()) {
    old = load(cx, *place, target.type, cx.unit.span(target));
    // `i *= 0.5` is computed as a floating-point number.
    const bool is_wider =
        is_integral(cx.unit[target.type]) && cx.unit[source.type].kind == Type::Kind::Float;
    const TypeId type = is_wider ? source.type : target.type;
    value = convert(cx, compute(cx, node.text, old, value, type, span), type, target.type, span);
  }
  store(cx, *place, value, target.type, cx.unit.span(target));
  result = is_step && node.flag ? old : value;
  return place;
}

Value evaluate_lambda(Context& cx, const Node& node) {
  Fields fields;
  for (const Capture& capture : captures_of(cx.unit, node)) {
    const Variable& variable = cx.unit[capture.variable];
    const bool is_new = node.range.contains(variable.range) && variable.initializer != NodeId::None;
    const Place* place = capture.variable == VariableId::None ? cx.frame->self
                         : is_new ? locate(cx, cx.unit[variable.initializer])
                                  : place_of(cx, capture.variable);
    if (!place)
      continue;
    // Capturing a reference by value copies the element that it refers to.
    const bool is_element = place->allocation &&
                            cx.unit[variable.type].kind == Type::Kind::Reference &&
                            plain(cx.unit, variable.type).kind != Type::Kind::Array;
    const bool is_copied = !capture.is_reference && (place->cell != CellId::None || is_element);
    // A load gives an unknown integer a symbol, which the lambda and the function then share.
    fields[capture.variable] = is_copied ? load(cx, *place, plain(cx.unit, variable.type).plain, {})
                                         : Value{Pointer{place, true}};
  }
  return make_object(cx, std::move(fields), cx.unit.span(node));
}

Value evaluate_list(Context& cx, const Node& node) {
  if (node.children.size() == 1 && cx.unit[node.type].kind != Type::Kind::Array &&
      cx.unit.child(node, 0).kind != Kind::Initialize &&
      cx.unit[node.type].kind != Type::Kind::Unknown)
    return evaluate(cx, cx.unit.child(node, 0));
  Fields fields;
  for (const NodeId id : node.children) {
    const Node& item = cx.unit[id];
    if (item.kind != Kind::Initialize) {
      const Value value = evaluate(cx, item);
      escape(cx, value);
      fields[static_cast<VariableId>(fields.size())] = value;
    } else if (item.variable == VariableId::None) {
      const Value base = evaluate(cx, cx.unit.child(item, 0));
      if (const auto* inherited = base.as<Object>())
        fields.insert(inherited->fields->begin(), inherited->fields->end());
    } else if (cx.unit[cx.unit[item.variable].type].kind == Type::Kind::Reference) {
      fields[item.variable] = {Pointer{locate(cx, cx.unit.child(item, 0)), true}};
    } else {
      fields[item.variable] = evaluate(cx, cx.unit.child(item, 0));
    }
  }
  return make_object(cx, std::move(fields), cx.unit.span(node));
}

Value evaluate_new(Context& cx, const Node& node) {
  const Node& count = cx.unit.child(node, 0);
  const Size length = cx.unit.is_empty(count) ? Size(1) : evaluate(cx, count).size();
  const Value first = evaluate(cx, cx.unit.child(node, 1));
  const bool is_on_host = node.flag && cx.side == Side::Host;
  if (cx.unit.is_empty(count) && first.as<Object>()) {
    cx.cells.push_back({.is_on_host = is_on_host});
    const Place* place = add_place(cx, {.cell = static_cast<CellId>(cx.cells.size() - 1)});
    poke(cx, *place, first);
    return {Pointer{place}, cx.unit.span(node)};
  }
  return pointer_to(cx, allocate(cx, {.origin = cx.unit.span(node),
                                      .memory = is_on_host ? Memory::Host : Memory::Unknown,
                                      .shape = Shape{length},
                                      .element_bytes = cx.unit[cx.unit[node.type].element].bytes}));
}

Value evaluate_size(Context& cx, const Node& node) {
  Integer size{.size = node.constant ? Size(*node.constant) : cx.sizes.symbol("sizeof", {1}),
               .is_bytes = true};
  if (cx.unit[cx.unit.child(node, 0).type].kind == Type::Kind::Pointer)
    size.measured_pointer = &node;
  return {size, cx.unit.span(node)};
}

Value evaluate_unknown(Context& cx, const Node& node) {
  Call call{node, cx.unit.span(node), node.text};
  for (const NodeId id : node.children) {
    if (cx.unit[id].kind >= Kind::Block)
      execute(cx, cx.unit[id]);
    else
      call.arguments.push_back(evaluate_argument(cx, cx.unit[id]));
  }
  if (node.is_damaged) {
    for (const auto listener : cx.library.on_call)
      listener(cx, call, false);
  }
  return call.arguments.empty() && node.text.empty() && !node.is_damaged ? Value()
                                                                         : call_unknown(cx, call);
}

Value evaluate_binary(Context& cx, const Node& node) {
  if (is_one_of(node.text, "&& ||") || (!cx.lowering && is_one_of(node.text, "< > <= >= == !=")))
    return value_of(cx, test(cx, node));
  const Value left = evaluate(cx, cx.unit.child(node, 0));
  const Value right = evaluate(cx, cx.unit.child(node, 1));
  return node.text == "," ? right
                          : compute(cx, node.text, left, right, node.type, cx.unit.span(node));
}

Value address_of(Context& cx, const Node& operand, Span span) {
  const Place* place = locate(cx, operand);
  if (place->allocation) {
    Place flat = *place;
    flat.is_flat = true;
    place = add_place(cx, std::move(flat));
  }
  return {Pointer{place}, span};
}

const Value* find_builtin(const Context& cx, const Node& member) {
  const Variable& object = cx.unit[cx.unit.child(member, 0).variable];
  if (!cx.lowering || object.origin != Origin::Model)
    return nullptr;
  const auto builtin =
      cx.lowering->builtins.find(concat(object.name, '.', cx.unit[member.variable].name));
  return builtin == cx.lowering->builtins.end() ? nullptr : &builtin->second;
}

bool gives_reference(const Node& call, const Value& result) {
  return call.is_lvalue || (result.as<Pointer>() && result.as<Pointer>()->is_reference);
}

Value evaluate_kind(Context& cx, const Node& node, Span span) {
  const Node& first = cx.unit.child(node, 0);
  switch (node.kind) {
  case Kind::Literal:
    return node.real       ? Value{Real{*node.real}, span}
           : node.constant ? integer(*node.constant, span)
                           : Value();
  case Kind::Null: return {Null(), span};
  case Kind::Function: return {Callable{node.function}, span};
  case Kind::This: return cx.frame->self ? Value{Pointer{cx.frame->self}, span} : Value();
  case Kind::Member:
    if (const Value* builtin = find_builtin(cx, node))
      return {builtin->data, span, builtin->op};
    [[fallthrough]];
  case Kind::Variable:
  case Kind::Subscript:
  case Kind::Dereference: return load(cx, *locate(cx, node), node.type, span);
  case Kind::AddressOf:
    return first.kind == Kind::Function ? evaluate(cx, first) : address_of(cx, first, span);
  case Kind::Unary:
    if (node.text == "!" && !cx.lowering)
      return value_of(cx, test(cx, node));
    return compute_unary(cx, node.text, evaluate(cx, first), node.type, span);
  case Kind::Binary: return evaluate_binary(cx, node);
  case Kind::Assign:
  case Kind::Increment: {
    Value result;
    assign(cx, node, result);
    return result;
  }
  case Kind::Conditional:
    return branch(
        cx, test(cx, first), [&] { return evaluate(cx, cx.unit.child(node, 1)); },
        [&] { return evaluate(cx, cx.unit.child(node, 2)); });
  case Kind::Cast:
    if (node.is_lvalue)
      return load(cx, *locate(cx, node), node.type, span);
    return convert(cx, evaluate(cx, first), first.type, node.type, span);
  case Kind::SizeOf: return evaluate_size(cx, node);
  case Kind::Call: {
    const Value result = evaluate_call(cx, node);
    return gives_reference(node, result) ? load(cx, *target_of(cx, result), node.type, span)
                                         : result;
  }
  case Kind::Launch:
    if (cx.library.launch)
      cx.library.launch(cx, node);
    return {};
  case Kind::Construct: return construct(cx, node);
  case Kind::List: return evaluate_list(cx, node);
  case Kind::Lambda: return evaluate_lambda(cx, node);
  case Kind::New: return evaluate_new(cx, node);
  case Kind::Throw:
    evaluate(cx, first);
    cx.state.is_reachable = false;
    return {};
  default: return evaluate_unknown(cx, node);
  }
}

const Place* locate_cast(Context& cx, const Node& node) {
  const Node& operand = cx.unit.child(node, 0);
  const Place* place = locate(cx, operand);
  const Type& from = plain(cx.unit, operand.type);
  const Type& to = plain(cx.unit, node.type);
  if (&from == &to ||
      (from.kind == Type::Kind::Record && to.kind == from.kind && place->cell != CellId::None))
    return place;
  escape(cx, *place);
  return add_place(cx, {.allocation = place->allocation, .container = place->container});
}

} // namespace

bool step(Context& cx) {
  cx.is_exhausted |= ++cx.steps > max_steps || cx.depth > max_evaluation_depth ||
                     cx.interest.cancellation.is_requested();
  cx.state.is_reachable &= !cx.is_exhausted;
  return cx.state.is_reachable;
}

Value evaluate(Context& cx, const Node& node) {
  const llvm::SaveAndRestore<std::uint32_t> nesting(cx.depth, cx.depth + 1);
  if (cx.unit.is_empty(node) || !step(cx))
    return {};
  return evaluate_kind(cx, node, cx.unit.span(node));
}

const Place* locate(Context& cx, const Node& node) {
  const llvm::SaveAndRestore<std::uint32_t> nesting(cx.depth, cx.depth + 1);
  if (cx.unit.is_empty(node) || !step(cx))
    return add_place(cx, {});
  const Node& first = cx.unit.child(node, 0);
  Value result;
  switch (node.kind) {
  case Kind::Variable: return locate_variable(cx, node);
  case Kind::Member:
    return find_builtin(cx, node) ? new_cell(cx, {}, *find_builtin(cx, node))
                                  : locate_member(cx, node);
  case Kind::Subscript: return locate_element(cx, node);
  case Kind::Dereference: return target_of(cx, evaluate(cx, first));
  case Kind::Call:
    result = evaluate_call(cx, node);
    return gives_reference(node, result) ? target_of(cx, result) : new_cell(cx, {}, result);
  default: break;
  }
  if (!node.is_lvalue)
    return new_cell(cx, {}, evaluate(cx, node));
  switch (node.kind) {
  case Kind::Assign:
  case Kind::Increment: return assign(cx, node, result);
  case Kind::Cast: return locate_cast(cx, node);
  case Kind::Conditional: {
    const auto arm = [&](std::size_t index) {
      return Value{Pointer{locate(cx, cx.unit.child(node, index))}};
    };
    return target_of(cx,
                     branch(cx, test(cx, first), [&] { return arm(1); }, [&] { return arm(2); }));
  }
  default: return new_cell(cx, {}, evaluate(cx, node));
  }
}

} // namespace kernlint::cpp
