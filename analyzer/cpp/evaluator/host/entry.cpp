// Describing a kernel's `ir::Entry`. A struct is taken apart, and each of its fields is an input.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace kernlint::cpp {
namespace {

using Kind = ir::Input::Kind;

/// An array in a struct with more elements than this is left as zeros.
constexpr std::int64_t max_field_elements = 8;
constexpr DType byte_type{DType::Kind::Unsigned, 8};

/// The numbers that an object of this type is made of. If they differ, it is filled with small
/// integers, which as floats are nearly zero. Unknown if it holds anything but numbers.
DType numbers_in(const Unit& unit, TypeId id) {
  const Type& type = plain(unit, id);
  const Record& record = record_of(unit, id);
  if (type.kind == Type::Kind::Array)
    return numbers_in(unit, type.element);
  if (is_small_float(unit, id) && type.bytes == 2)
    return {llvm::StringRef(record.name).contains_insensitive("bfloat") ? DType::Kind::BFloat
                                                                        : DType::Kind::Float,
            16};
  if (type.kind != Type::Kind::Record || record.is_open || record.origin == Origin::System)
    return type.kind == Type::Kind::Void ? byte_type : dtype_of(type);
  std::vector<DType> parts;
  parts.reserve(record.bases.size() + record.fields.size());
  for (const TypeId base : record.bases)
    parts.push_back(numbers_in(unit, base));
  for (const VariableId field : record.fields)
    parts.push_back(numbers_in(unit, unit[field].type));
  if (parts.empty() || !std::ranges::all_of(parts, &DType::is_known))
    return {};
  return llvm::all_equal(parts) ? parts.front() : type.bytes % 4 == 0 ? dtypes::int32 : byte_type;
}

class Describer {
public:
  Describer(Context& cx, ir::Entry& entry) : cx_(cx), unit_(cx.unit), entry_(entry) {}

  /// `input` has its name and its path. Gives false if nothing can be generated for it.
  bool add(ir::Input input, TypeId id, const Value& value) {
    const Type& type = plain(unit_, id);
    const Record& record = record_of(unit_, id);
    if (is_arithmetic(type) || type.kind == Type::Kind::Parameter ||
        (is_small_float(unit_, id) && type.bytes == 2))
      return add_scalar(std::move(input), type, value);
    if (type.kind == Type::Kind::Pointer)
      return add_pointer(std::move(input), type, value);
    if (const auto shape_of = cx_.library.input_shapes.lookup(record.name)) {
      input.dtype = numbers_in(unit_, alias_of(unit_, id, "value_type"));
      input.shape = shape_of(cx_, id, value);
      return input.dtype.is_known() && !input.shape.empty() && add_array(std::move(input), value);
    }
    if (type.kind == Type::Kind::Array && type.count > 0 && type.count <= max_field_elements)
      return llvm::all_of(llvm::seq(type.count), [&](std::int64_t i) {
        return add(
            {.name = concat(input.name, '[', i, ']'), .path = concat(input.path, '[', i, ']')},
            type.element, {});
      });
    if (record.name == "std::integral_constant")
      return true;
    // Of the models, only CUDA's vector types have the fields of the real ones.
    const bool has_real_fields =
        record.origin == Origin::User ||
        (record.origin == Origin::Model && short_name(record.name) == record.name);
    if (type.kind != Type::Kind::Record || !has_real_fields || record.is_lambda || record.is_open)
      return false;
    add_fields(concat(input.name, '.'), input.path, record, value);
    return true;
  }

  void add_fields(const std::string& prefix, const std::string& path, const Record& record,
                  const Value& object) {
    for (const TypeId base : record.bases) {
      if (const Record& parent = record_of(unit_, base); parent.origin == Origin::User)
        add_fields(prefix, path, parent, object);
    }
    for (const VariableId id :
         llvm::ArrayRef(record.fields).take_front(record.is_union ? 1 : SIZE_MAX)) {
      const Variable& field = unit_[id];
      const Type::Kind kind = unit_[field.type].kind;
      const auto* known = object.as<Object>();
      const Value value = known && known->fields->contains(id) ? known->fields->at(id) : Value();
      ir::Input part{
          .name = prefix + field.name, .path = concat(path, '.', field.name), .alias = field.name};
      if (field.name.empty()) {
        add_fields(prefix, path, record_of(unit_, field.type), value);
      } else if (kind == Type::Kind::Reference || !add(part, field.type, value)) {
        part.path = kind == Type::Kind::Record ? part.path : "";
        entry_.left_out.push_back(std::move(part));
      }
    }
  }

private:
  bool add_scalar(ir::Input input, const Type& type, const Value& value) {
    input.kind = Kind::Scalar;
    input.dtype = is_arithmetic(type) ? dtype_of(type) : dtypes::float32;
    // An enumeration need have no value but its first.
    input.integer = type.kind == Type::Kind::Enum && !value.constant() ? 0 : value.size();
    input.real = value.as<Real>() ? std::optional(value.as<Real>()->number) : std::nullopt;
    entry_.inputs.push_back(std::move(input));
    return true;
  }

  bool add_pointer(ir::Input input, const Type& type, const Value& value) {
    const Type& element = unit_[type.element];
    const Allocation* allocation = allocation_of(value);
    input.is_pointer = true;
    input.dtype =
        element.kind == Type::Kind::Parameter ? dtypes::float32 : numbers_in(unit_, type.element);
    if (!input.dtype.is_known())
      return false;
    if (value.as<Null>() && !value.as<Null>()->is_unset) {
      input.kind = Kind::None;
      entry_.inputs.push_back(std::move(input));
      return true;
    }
    const std::optional<Values>& subscripts =
        allocation ? value.as<Pointer>()->place->subscripts : std::nullopt;
    input.is_offset = allocation && !(subscripts && subscripts->size() == 1 &&
                                      subscripts->front().constant() == 0);
    const bool is_whole = allocation && allocation->shape && allocation->element_bytes > 0 &&
                          !input.is_offset && element.kind != Type::Kind::Parameter;
    input.shape = {is_whole
                       ? floor_divide(element_count(*allocation->shape) * allocation->element_bytes,
                                      std::max<std::int64_t>(element.bytes, 1))
                       : Size::unknown()};
    return add_array(std::move(input), value);
  }

  bool add_array(ir::Input input, const Value& value) {
    input.kind = Kind::Array;
    input.is_rank_known = true;
    const Allocation* memory = allocation_of(value);
    input.alias = memory && !memory->name.empty() ? memory->name : input.alias;
    if (memory && !memory->is_merged && !input.shape.front().is_unknown()) {
      const ir::Input& first = firsts_.try_emplace(memory, input).first->second;
      if (first.name != input.name && first.shape == input.shape && first.dtype == input.dtype)
        input.twin = first.name;
    }
    entry_.inputs.push_back(std::move(input));
    return true;
  }

  Context& cx_;
  const Unit& unit_;
  ir::Entry& entry_;
  /// The first input that is each memory.
  std::map<const Allocation*, ir::Input> firsts_;
};

} // namespace

void describe_entry(Context& cx, const Function& function, const Values& arguments,
                    ir::Entry& entry, const Value& object) {
  entry.function = function.spelling;
  entry.is_template = function.is_dependent;
  Describer describer(cx, entry);
  if (function.kind == Function::Kind::Method)
    describer.add_fields("this->", concat('p', entry.parameters++), cx.unit[function.owner],
                         object);
  else if (function.kind != Function::Kind::Free)
    entry.obstacle = concat('`', function.name, "` cannot be called from outside");
  for (const auto& [position, id] : llvm::enumerate(function.parameters)) {
    const Variable& parameter = cx.unit[id];
    const std::string name = parameter.name.empty() ? concat("argument", position) : parameter.name;
    const std::string& type = cx.unit[parameter.type].spelling;
    if (!describer.add({.name = name, .path = concat('p', entry.parameters++)}, parameter.type,
                       arguments[position]) &&
        entry.obstacle.empty())
      entry.obstacle = concat("the `", type, type.empty() ? "" : " ", name, "` of `",
                              short_name(function.name), "` cannot be generated");
  }
}

} // namespace kernlint::cpp
