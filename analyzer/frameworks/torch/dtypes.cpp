#include "analyzer/frameworks/torch/torch.h"

namespace kernlint::libtorch {
namespace {

struct ScalarType {
  std::int64_t code;
  std::string_view name;
  std::int64_t bytes;
  /// If it is a class.
  std::string_view record;
};

constexpr auto scalar_types = std::to_array<ScalarType>({
    {0, "uint8", 1},
    {1, "int8", 1},
    {2, "int16", 2},
    {3, "int32", 4},
    {4, "int64", 8},
    {5, "float16", 2, "c10::Half"},
    {6, "float32", 4},
    {7, "float64", 8},
    {9, "complex64", 8},
    {10, "complex128", 16},
    {11, "bool", 1},
    {15, "bfloat16", 2, "c10::BFloat16"},
    {23, "float8_e5m2", 1, "c10::Float8_e5m2"},
    {24, "float8_e4m3fn", 1, "c10::Float8_e4m3fn"},
    {27, "uint16", 2},
    {28, "uint32", 4},
    {29, "uint64", 8},
});

template <typename Key>
ScalarType find(Key key, Key ScalarType::* member) {
  const auto* found = std::ranges::find(scalar_types, key, member);
  return found == scalar_types.end() ? ScalarType() : *found;
}

std::optional<std::int64_t> code_if_found(ScalarType type) {
  return type.name.empty() ? std::nullopt : std::optional(type.code);
}

} // namespace

std::optional<std::int64_t> code_of(DType dtype) {
  return code_if_found(find<std::string_view>(to_string(dtype), &ScalarType::name));
}

std::optional<std::int64_t> code_of(const cpp::Unit& unit, cpp::TypeId type) {
  const std::string& record = record_of(unit, type).name;
  return record.empty() ? code_of(dtype_of(plain(unit, type)))
                        : code_if_found(find<std::string_view>(record, &ScalarType::record));
}

std::string_view dtype_name(std::int64_t code) { return find(code, &ScalarType::code).name; }

std::int64_t dtype_bytes(std::int64_t code) { return find(code, &ScalarType::code).bytes; }

void record_long_elements(cpp::Context& cx) {
  constexpr std::string_view typed_by_element =
      "data data_ptr mutable_data_ptr const_data_ptr item accessor packed_accessor "
      "packed_accessor32 "
      "packed_accessor64 generic_packed_accessor TensorAccessor PackedTensorAccessor "
      "PackedTensorAccessor32 PackedTensorAccessor64 GenericPackedTensorAccessor";
  if (!llvm::is_contained(cx.unit.frameworks, framework.name))
    return;
  cpp::run_root(cx, {}, cpp::Side::Unknown, [&] {
    for (const cpp::LongArgument& argument : cx.unit.long_arguments) {
      if (is_one_of(argument.of, typed_by_element))
        cpp::record(cx, LongElement{cx.unit.span(argument.range)});
    }
  });
}

} // namespace kernlint::libtorch
