#include "analyzer/cpp/evaluator/lowering/signature.h"

#include "analyzer/cpp/evaluator/evaluate.h"
#include "analyzer/support/overloaded.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

namespace kernlint::cpp {
namespace {

const std::set<VariableId>& globals_named_by(Context& cx, FunctionId kernel) {
  const auto [entry, is_new] = cx.named_globals.try_emplace(kernel);
  std::set<VariableId>& globals = entry->second;
  std::set<FunctionId> seen{kernel};
  std::vector<FunctionId> pending(is_new ? 1 : 0, kernel);
  while (!pending.empty()) {
    const Function& function = cx.unit[pending.back()];
    pending.pop_back();
    walk(cx.unit, cx.unit[function.body], [&](const Node& node) {
      if (node.kind == Node::Kind::Variable &&
          cx.unit[node.variable].storage >= Variable::Storage::StaticLocal)
        globals.insert(node.variable);
      if (seen.insert(node.function).second)
        pending.push_back(node.function);
      return true;
    });
  }
  return globals;
}

/// Copies values from the host's state into a signature, and adds their static parts to its key.
class Abstraction {
public:
  Abstraction(Context& cx, Signature& into) : cx_(cx), result_(into), root_(into.root) {}

  template <typename... Parts>
  void add_to_key(Parts... parts) {
    (result_.key.push_back(static_cast<std::int64_t>(parts)), ...);
  }

  Value copy(const Value& value) {
    add_to_key(value.data.index());
    return std::visit(
        Overloaded{
            [](const Unknown&) { return Value(); },
            [&](const Null& null) {
              add_to_key(null.is_unset);
              return Value{null};
            },
            [&](const Integer& number) { return integer(parameter_for(number.size)); },
            // The IR has no symbols for floating-point numbers.
            [&](const Real& real) {
              add_to_key(std::bit_cast<std::int64_t>(real.number));
              return Value{real};
            },
            [&](const Pointer& pointer) {
              add_to_key(pointer.is_reference);
              return Value{Pointer{copy(*pointer.place), pointer.is_reference}};
            },
            [&](const Handle& handle) { return Value{Handle{copy(handle.allocation)}}; },
            [&](const Object& object) { return Value{Object{copy(*object.fields)}}; },
            [&](const Callable& callable) {
              add_to_key(callable.function);
              return callable.choices ? Value() : Value{callable};
            },
        },
        value.data);
  }

  /// A constant is left out, since the kernel evaluates its initializer itself.
  void copy_global(VariableId id, const Place& place) {
    const Variable& variable = cx_.unit[id];
    const Value value = peek(cx_, place);
    const bool is_constant = variable.storage == Variable::Storage::Global &&
                             cx_.unit[variable.type].is_const &&
                             (value.constant() || value.as<Real>());
    if (is_constant || (!place.allocation && value.as<Unknown>()))
      return;
    add_to_key(id);
    root_.globals[id] = copy(place);
  }

private:
  Size parameter_for(Size size) {
    result_.sizes.push_back(size);
    result_.parameters.push_back(cx_.sizes.symbol("?"));
    return result_.parameters.back();
  }

  const Fields* copy(const Fields& fields) {
    Fields copied;
    add_to_key(fields.size());
    for (const auto& [field, value] : fields) {
      add_to_key(field);
      copied[field] = copy(value);
    }
    return &root_.objects.emplace_back(std::move(copied));
  }

  const Place* copy(const Place& place) {
    Place copied = place;
    add_to_key(place.container, place.unit, place.field_axes, place.is_flat, place.is_joined,
               place.is_volatile, place.fields.size());
    for (const VariableId field : place.fields)
      add_to_key(field);
    copied.cell = copy(place.cell);
    copied.allocation = copy(place.allocation);
    add_to_key(place.subscripts ? std::ssize(*place.subscripts) : -1);
    for (std::size_t axis = 0; place.subscripts && axis < place.subscripts->size(); ++axis) {
      // A pointer to the start of its memory keeps its place through any cast.
      Value& subscript = (*copied.subscripts)[axis];
      add_to_key(subscript.constant() == 0);
      subscript = subscript.constant() == 0 ? integer(0) : copy(subscript);
    }
    return &root_.places.emplace_back(std::move(copied));
  }

  /// The copy has no name and no origin, since those are the launch's.
  Allocation* copy(Allocation* allocation) {
    const auto number = static_cast<std::size_t>(llvm::find(result_.allocations, allocation) -
                                                 result_.allocations.begin());
    add_to_key(allocation ? number + 1 : 0);
    if (!allocation || number < result_.allocations.size())
      return allocation ? &root_.allocations[number] : nullptr;
    result_.allocations.push_back(allocation);
    Allocation& copied = root_.allocations.emplace_back(Allocation{
        .memory = allocation->memory,
        .shape = allocation->shape,
        .is_owned = allocation->is_owned,
        .is_merged = allocation->is_merged,
        .element_bytes = allocation->element_bytes,
        .is_dynamic = allocation->is_dynamic,
        .layout = allocation->layout,
    });
    add_to_key(copied.memory, copied.is_owned, copied.is_merged, copied.element_bytes,
               copied.is_dynamic, copied.layout, copied.shape ? std::ssize(*copied.shape) : -1);
    for (std::size_t axis = 0; copied.shape && axis < copied.shape->size(); ++axis) {
      Size& extent = (*copied.shape)[axis];
      add_to_key(extent.is_unknown());
      extent = extent.is_unknown() ? extent : parameter_for(extent);
    }
    return &copied;
  }

  CellId copy(CellId id) {
    const auto copied = static_cast<CellId>(llvm::find(result_.cells, id) - result_.cells.begin());
    add_to_key(copied);
    if (static_cast<std::size_t>(copied) < result_.cells.size())
      return copied;
    const Cell cell = cx_.cells[static_cast<std::size_t>(id)];
    const Type& type = cx_.unit[cx_.unit[cell.variable].type];
    // A variable names the symbol for its value, but an object's fields have their own names.
    add_to_key(type.kind == Type::Kind::Record ? VariableId::None : cell.variable, type.is_const,
               cell.is_on_host, cell.is_escaped, cell.is_global);
    result_.cells.push_back(id);
    root_.cells.push_back(cell);
    const std::size_t slot = root_.state.cells.size();
    root_.state.cells.emplace_back(copied, Value());
    const Value held = copy(peek(cx_, {.cell = id}));
    root_.state.cells[slot].second = held;
    return copied;
  }

  Context& cx_;
  Signature& result_;
  Root& root_;
};

} // namespace

Signature signature_of(Context& cx, const Invocation& invocation) {
  Signature signature;
  Abstraction abstraction(cx, signature);
  abstraction.add_to_key(invocation.function, invocation.side, invocation.values.size(),
                         invocation.options.size());
  llvm::append_range(signature.key, invocation.options);
  for (const Value& value : invocation.values)
    signature.values.push_back(abstraction.copy(value));
  for (const VariableId id : globals_named_by(cx, invocation.function)) {
    if (const auto global = cx.globals.find(id); global != cx.globals.end())
      abstraction.copy_global(id, *global->second);
  }
  return signature;
}

} // namespace kernlint::cpp
