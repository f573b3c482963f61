#include "analyzer/frameworks/cuda/python_calls.h"

#include "analyzer/frameworks/cuda/cuda.h"
#include "analyzer/frameworks/cuda/facts.h"

namespace kernlint::cuda {
namespace {

using namespace cpp;
using Given = ir::ForeignCall::Argument;

/// None unless just one function has that name. A template stands for its instances.
FunctionId find_callee(const Unit& unit, const ir::ForeignCall& call) {
  std::vector<FunctionId> found;
  for_each_function(unit, [&](FunctionId id, const Function& function) {
    if (function.origin != Origin::User || function.body == NodeId::None ||
        function.owner != RecordId::None || short_name(function.name) != call.function ||
        static_cast<bool>(find_mark(function.marks, "global")) != call.is_launch())
      return;
    if (found.empty() || unit[found.back()].range != function.range)
      found.push_back(id);
    else if (function.is_dependent)
      found.back() = id;
  });
  return found.size() == 1 && !unit[found[0]].is_damaged ? found[0] : FunctionId::None;
}

PythonCall::Parameter describe(const Unit& unit, const Variable& variable) {
  using Kind = PythonCall::Parameter::Kind;
  const Type& type = plain(unit, variable.type);
  const Kind kind = is_arithmetic(type)                                   ? Kind::Number
                    : type.kind == Type::Kind::Pointer                    ? Kind::Pointer
                    : record_of(unit, variable.type).name == "at::Tensor" ? Kind::Tensor
                                                                          : Kind::Other;
  const Type& number = kind == Kind::Pointer ? unit[type.element] : type;
  return {kind, variable.name, unit.span(variable.range), type.spelling,
          is_arithmetic(number) ? dtype_of(number) : DType()};
}

} // namespace

Size ForeignSizes::operator()(Size size) {
  return substitute(size, [&](AtomId id) -> std::optional<Size> {
    const Atom& atom = size.polynomial()->table->atom(id);
    if (atom.kind != Atom::Kind::Symbol)
      return std::nullopt;
    if (!symbols_.contains(id))
      symbols_[id] = table_.symbol(atom.name, atom.range);
    return symbols_[id];
  });
}

Shape ForeignSizes::operator()(Shape shape) {
  for (Size& size : shape)
    size = (*this)(size);
  return shape;
}

void enter_from_python(Context& cx, const ir::ForeignCall& call, Converter convert, Runner run) {
  const FunctionId id = find_callee(cx.unit, call);
  if (id == FunctionId::None)
    return;
  const Function& function = cx.unit[id];
  run_root(cx, call.span, Side::Host, [&] {
    PythonCall fact{call, cx.unit.span(function.range)};
    ForeignSizes sizes(cx.sizes);
    std::vector<Argument> arguments;
    bool fits = call.arguments.size() <= function.parameters.size();
    for (const VariableId parameter : function.parameters) {
      const std::size_t position = arguments.size();
      const Given* given = call.argument_for(position);
      const TypeId type = cx.unit[parameter].type;
      fits &= given || call.is_open ||
              (position < call.parameters.size() && call.parameters[position].has_default);
      fact.parameters.push_back(describe(cx.unit, cx.unit[parameter]));
      Value& value = arguments.emplace_back(Argument{&cx.unit[NodeId::None]}).value;
      if (given && is_integral(plain(cx.unit, type)) && !given->integer.is_unknown())
        value = integer(sizes(given->integer), given->origin);
      else if (given && given->kind == Given::Kind::Array)
        value = convert(*given, type, sizes);
    }
    record(cx, std::move(fact));
    for (const Size assumed : call.assumptions)
      cx.state.bounds.push_back({-1, sizes(assumed), {}, false});
    if (fits)
      run(id, std::move(arguments), sizes);
  });
}

void run_python_launches(Context& cx) {
  const auto pointer = [&](const Given& given, TypeId id, ForeignSizes& sizes) {
    const Type& type = cx.unit[id];
    const std::int64_t bytes = given.tensor.dtype.is_known() ? given.tensor.dtype.bits / 8 : 0;
    if (type.kind != Type::Kind::Pointer || bytes == 0 || given.tensor.count.is_unknown())
      return Value();
    return pointer_to(cx, allocate(cx, {.origin = given.origin,
                                        .shape = Shape{sizes(given.tensor.count)},
                                        .element_bytes = bytes}));
  };
  for (const ir::ForeignCall& call : cx.unit.foreign_calls) {
    if (call.is_launch())
      enter_from_python(cx, call, pointer,
                        [&](FunctionId id, std::vector<Argument> arguments, ForeignSizes& sizes) {
                          launch_from(cx, call.span, id, sizes(call.grid), sizes(call.block),
                                      sizes(call.shared_bytes), std::move(arguments));
                        });
  }
}

} // namespace kernlint::cuda
