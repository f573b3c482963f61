// Numba's type objects, and signatures written with them or as text.
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/source/text.h"

#include <llvm/ADT/StringRef.h>

namespace kernlint::numba {
namespace {

constexpr std::string_view type_modules = "numba numba.types";
/// Any type but a scalar's. That of an array has the fields `dtype` and `ndim`.
constexpr std::string_view type_record = "numba.Type";
constexpr std::string_view signature_record = "numba.Signature";

std::optional<DType> scalar_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> spellings{
      {{"boolean", "bool"},
       {"bool_", "bool"},
       {"byte", "uint8"},
       {"intc", "int32"},
       {"uintc", "uint32"},
       {"intp", "int64"},
       {"uintp", "uint64"},
       {"int_", "int64"},
       {"double", "float64"}}};
  const auto other =
      std::ranges::find(spellings, name, [](const auto& pair) { return pair.first; });
  return dtype_named(other == spellings.end() ? name : other->second);
}

Type described_by(Context& cx, Value value) {
  if (const auto* type = value.as<ScalarType>())
    return {Type::Kind::Scalar, type->dtype};
  const Record* array = record_of(value, type_record);
  const auto rank = array ? as_constant(cx, (*array)["ndim"]) : std::nullopt;
  if (!rank || *rank < 1 || *rank > max_rank)
    return {};
  return {Type::Kind::Array, dtype_argument(cx, (*array)["dtype"], Backend::NumPy), *rank};
}

Type parse_type(llvm::StringRef text) {
  const auto [name, axes] = text.trim().split('[');
  const auto dtype = scalar_named(last_part(name.trim()));
  if (!dtype)
    return {};
  return axes.empty() ? Type{Type::Kind::Scalar, *dtype}
                      : Type{Type::Kind::Array, *dtype, axes.count(',') + 1};
}

/// The types within the last parentheses of `f8[:](f8[:, :], i4)`.
std::optional<std::vector<Type>> parse_signature(llvm::StringRef text) {
  text = text.trim();
  if (!text.consume_back(")"))
    return std::nullopt;
  std::vector<Type> types;
  int depth = 0;
  std::size_t end = text.size();
  for (std::size_t at = end; at-- > 0;) {
    const char c = text[at];
    if (depth == 0 && (c == ',' || c == '(')) {
      if (const llvm::StringRef part = text.slice(at + 1, end); !part.trim().empty())
        types.insert(types.begin(), parse_type(part));
      if (c == '(')
        return types;
      end = at;
    }
    depth += (c == ')' || c == ']' ? 1 : 0) - (c == '(' || c == '[' ? 1 : 0);
  }
  return std::nullopt;
}

std::optional<std::vector<Type>> signature_of(Context& cx, Value value) {
  if (const auto* text = value.as<String>())
    return parse_signature(text->text);
  const Record* signature = record_of(value, signature_record);
  const auto items = known_items(cx, signature ? (*signature)["arguments"] : value);
  if (!items)
    return std::nullopt;
  std::vector<Type> types;
  for (const Value item : *items)
    types.push_back(described_by(cx, item));
  return types;
}

/// In jitted code, `float32(x)` is a cast. Elsewhere it is a signature, unless `x` is a number.
Value call_type(Context& cx, const Call& call) {
  const bool is_cast = (cx.dialect && cx.dialect->is_compiled()) || call.argument(1).as<Number>();
  if (is_cast)
    return call.argument(0).as<ScalarType>() ? call_value(cx, external(cx, "dtype.__call__"), call)
                                             : Value();
  const Value arguments = make(cx, Tuple{call.after(1).positional, call.more_positional});
  return make(cx, Record{signature_record, {{"arguments", arguments}}}, call.span);
}

Value array_of_type(Context& cx, const Call& call) {
  const auto axes = known_items(cx, call.argument(1));
  const Value rank = call.argument(1).as<Slice>() ? integer(cx, 1)
                     : axes                       ? integer(cx, std::ssize(*axes))
                                                  : unknown(cx);
  return make(cx, Record{type_record, {{"dtype", call.argument(0)}, {"ndim", rank}}}, call.span);
}

} // namespace

void add_types(Library& library) {
  for_each_word(
      "bool boolean bool_ byte int8 int16 int32 int64 uint8 uint16 uint32 uint64 intc uintc "
      "intp uintp int_ float32 float64 double complex64 complex128 b1 i1 i2 i4 i8 u1 u2 "
      "u4 u8 f4 f8 c8 c16",
      [&](std::string_view name) {
        library.add_constant(type_modules, name, [name](Context& cx) {
          return make(cx, ScalarType{*scalar_named(name), Backend::NumPy, type_record});
        });
      });
  library.add_constant(type_modules, "void none",
                       [](Context& cx) { return make(cx, Record{type_record, {}}); });
  library.add("numba.types", "Array", record_maker(type_record, "dtype ndim"));
  library.add("numba.types", "Tuple UniTuple List ListType DictType Set Optional",
              record_maker(type_record, ""));
  library.add(type_record, "__call__", call_type);
  library.add(type_record, "__getitem__", array_of_type);
}

std::vector<std::vector<Type>> signatures_in(Context& cx, Value value) {
  std::vector<std::vector<Type>> signatures;
  const bool is_several = is_container(value, ast::Collection::List);
  for (const Value one : is_several ? known_items(cx, value).value_or(Values()) : Values{value}) {
    if (auto types = signature_of(cx, one))
      signatures.push_back(std::move(*types));
  }
  return signatures;
}

} // namespace kernlint::numba
