// Describing a kernel's `ir::Entry`.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::cpp {
namespace {

std::string spelling_of(const Unit& unit, const Function& function) {
  // A name in an unnamed namespace is found without it.
  std::string name = function.name;
  for (const std::string_view unnamed : {"(anonymous namespace)::", "(anonymous)::"}) {
    for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
      name.erase(at, unnamed.size());
  }
  if (function.arguments.empty())
    return name;
  return concat(name, '<',
                kernlint::join(function.arguments, ", ",
                               [&](TypeId id) {
                                 return unit[id].kind == Type::Kind::Constant
                                            ? concat(unit[id].count)
                                            : unit[id].spelling;
                               }),
                '>');
}

ir::Input input_for(const Unit& unit, const Variable& parameter, const Value& value) {
  using Kind = ir::Input::Kind;
  const Type& type = plain(unit, parameter.type);
  if (type.kind == Type::Kind::Parameter)
    return {parameter.name, Kind::Scalar, dtypes::float32};
  if (type.kind == Type::Kind::Pointer && unit[type.element].kind == Type::Kind::Parameter)
    return {parameter.name, Kind::Array, dtypes::float32, {Size::unknown()}, true, true};
  const DType element = element_dtype(unit, parameter.type);
  if (is_arithmetic(type) && type.kind != Type::Kind::Enum)
    return {.name = parameter.name,
            .kind = Kind::Scalar,
            .dtype = dtype_of(type),
            .integer = value.size(),
            .real = value.as<Real>() ? std::optional(value.as<Real>()->number) : std::nullopt};
  if (!element.is_known())
    return {parameter.name, Kind::Other};
  ir::Input input{parameter.name, Kind::Array, element, {}, true, type.kind == Type::Kind::Pointer};
  const Allocation* allocation = allocation_of(value);
  const bool has_shape = allocation && allocation->shape;
  if (!input.is_pointer) {
    input.kind = has_shape && !allocation->shape->empty() ? Kind::Array : Kind::Other;
    input.shape = has_shape ? *allocation->shape : Shape();
    return input;
  }
  const Size bytes =
      has_shape && allocation->element_bytes > 0 && names_whole(unit, value, parameter.type)
          ? element_count(*allocation->shape) * allocation->element_bytes
          : Size::unknown();
  input.shape = {floor_divide(bytes, element.bits / 8)};
  return input;
}

} // namespace

void describe_entry(Context& cx, const Function& function, const Values& arguments,
                    ir::Entry& entry) {
  entry.function = spelling_of(cx.unit, function);
  entry.is_template = function.is_dependent;
  if (function.kind != Function::Kind::Free)
    entry.obstacle = concat('`', function.name, "` needs an object, which cannot be generated");
  for (const auto& [position, id] : llvm::enumerate(function.parameters)) {
    ir::Input& input =
        entry.inputs.emplace_back(input_for(cx.unit, cx.unit[id], arguments[position]));
    input.name = input.name.empty() ? concat("argument", position) : input.name;
    for (std::size_t earlier = position; earlier-- > 0;) {
      const Allocation* memory = allocation_of(arguments[earlier]);
      if (memory && memory == allocation_of(arguments[position]) && !memory->is_merged &&
          input.shape == entry.inputs[earlier].shape && !input.shape.empty() &&
          !input.shape.front().is_unknown())
        input.twin = entry.inputs[earlier].name;
    }
    const std::string& type = cx.unit[cx.unit[id].type].spelling;
    if (input.kind == ir::Input::Kind::Other && entry.obstacle.empty())
      entry.obstacle = concat("the `", type, type.empty() ? "" : " ", input.name, "` of `",
                              short_name(function.name), "` cannot be generated");
  }
}

} // namespace kernlint::cpp
