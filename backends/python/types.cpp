// Types, conversions, and the guesses about inputs.
#include "backends/python/context.h"

namespace kernlint::backends {

std::string cpp_type(DType dtype) {
  if (dtype.is_integer())
    return concat("std::", to_string(dtype.strong()), "_t");
  if (dtype.strong() == dtypes::float32 || dtype.strong() == dtypes::float64)
    return dtype.bits == dtypes::float32.bits ? "float" : "double";
  return dtype.is_bool() ? "bool" : "";
}

std::string quoted(std::string_view text) {
  return concat('"',
                join(text, "",
                     [](char letter) {
                       const auto code = static_cast<unsigned char>(letter);
                       return code >= ' ' && letter != '"' && letter != '\\'
                                  ? std::string(1, letter)
                                  : concat('\\', code / 64, code / 8 % 8, code % 8);
                     }),
                '"');
}

namespace emit {
namespace {

constexpr int max_rank = 7;

/// Applies `change` to the inputs among `which`, and starts over if it has changed one.
void guess_again(Context& cx, Sources which, llvm::function_ref<bool(ir::Input&)> change) {
  bool has_changed = false;
  for (const auto& [position, input] : llvm::enumerate(cx.inputs))
    has_changed |= (which & source_for(position)) != 0 && change(input);
  if (has_changed)
    throw NewGuess();
}

} // namespace

void opaque(Span span, std::string what) {
  constexpr std::size_t max_length = 40;
  const std::string_view text = span.text().substr(0, span.text().find_first_of("\r\n"));
  const std::string_view shown = text.substr(0, max_length);
  throw Opaque{span, what.empty() ? concat('`', shown, shown == span.text() ? "`" : "...`")
                                  : std::move(what)};
}

void depend(Type& type, const Type& from) {
  type.origins |= from.origins;
  type.sources |= from.sources;
}

Type number_type(DType dtype, const Type& from) { return array_type(dtype, 0, from); }

Type array_type(DType dtype, int rank, const Type& from) {
  Type type{rank == 0 ? Kind::Number : Kind::Array, dtype.strong(), rank};
  depend(type, from);
  return type;
}

std::string spelling(Context& cx, const Type& type) {
  std::string element = cpp_type(type.element ? *type.element : type.dtype);
  if (type.kind >= Kind::Number && type.kind <= Kind::List &&
      (element.empty() || type.rank > max_rank))
    opaque(cx.statement, element.empty() ? concat("the dtype ", to_string(type.dtype))
                                         : concat("an array of rank ", type.rank));
  switch (type.kind) {
  case Kind::Number: return element;
  case Kind::Array: return concat("kl::Array<", element, '>');
  case Kind::List: return concat("kl::List<", element, ">*");
  case Kind::Team: return "const kl::Member*";
  case Kind::Tuple: break;
  default: return "void";
  }
  std::string members;
  for (const auto& [position, item] : llvm::enumerate(type.items))
    members += item.is_stored() ? concat(' ', spelling(cx, item), " _", position, ';') : "";
  const auto [entry, is_new] =
      cx.structure_names.try_emplace(members, concat("Tuple", cx.structure_names.size()));
  if (is_new)
    cx.structures += concat("struct ", entry->second, " {", members, " };\n");
  return entry->second;
}

Type unify(const Type& left, const Type& right) {
  Type type = left;
  depend(type, right);
  type.placement |= right.placement;
  if (left.kind != right.kind || left.rank != right.rank ||
      left.items.size() != right.items.size() ||
      (!left.is(Kind::Number) && left.dtype != right.dtype)) {
    type.kind = Kind::Clash;
    return type;
  }
  if (left.is(Kind::Number))
    type.dtype = common_type(left.dtype, right.dtype);
  if (left.is(Kind::List))
    *left.element = *right.element = common_type(*left.element, *right.element);
  for (auto [item, other] : llvm::zip(type.items, right.items))
    item = unify(item, other);
  return type;
}

Term boolean(bool value) { return {value ? "true" : "false", number_type(dtypes::boolean), value}; }

Term integer(const Context& cx, std::int64_t value) {
  const bool is_narrow = cx.is_pykokkos() && value == static_cast<std::int32_t>(value);
  return {is_narrow ? concat('(', value, ')') : concat("kl::Index(", value, ')'),
          number_type(is_narrow ? dtypes::int32 : dtypes::int64), value};
}

Term tuple(Context& cx, Terms items) {
  Type type{Kind::Tuple};
  std::vector<std::string> stored;
  for (const Term& item : items) {
    type.items.push_back(item.type);
    if (item.type.is_stored())
      stored.push_back(item.code);
  }
  return {concat(spelling(cx, type), '{', join(stored, ", "), '}'), type, {}, std::move(items)};
}

Term item_of(const Term& tuple, std::size_t position) {
  return tuple.items.empty() ? Term{concat(tuple.code, "._", position), tuple.type.items[position]}
                             : tuple.items[position];
}

Terms items_of(const Term& term) {
  if (!term.type.is(Kind::Tuple))
    return {term};
  Terms items;
  for (std::size_t position = 0; position < term.type.items.size(); ++position)
    items.push_back(item_of(term, position));
  return items;
}

std::string cast(const Term& term, DType dtype) {
  return term.type.dtype == dtype.strong() ? term.code
                                           : concat(cpp_type(dtype), '(', term.code, ')');
}

Term convert(Context& cx, const Term& term, const Type& type, Span span) {
  if (term.type.is(Kind::Number) && type.is(Kind::Number)) {
    // A constant that is converted is one no longer, unless it certainly fits.
    const bool stays = type.dtype == term.type.dtype || type.dtype == dtypes::int64;
    return {cast(term, type.dtype), number_type(type.dtype, term.type),
            stays ? term.constant : std::nullopt};
  }
  if (term.type.kind != type.kind || term.type.rank != type.rank ||
      term.type.items.size() != type.items.size() || term.type.dtype != type.dtype)
    opaque(span, "a value of several types");
  if (!type.is(Kind::Tuple) || spelling(cx, type) == spelling(cx, term.type))
    return term;
  Terms items = items_of(term.items.empty() ? Term{"whole", term.type} : term);
  for (auto [item, wanted] : llvm::zip(items, type.items))
    item = convert(cx, item, wanted, span);
  const Term made = tuple(cx, std::move(items));
  return term.items.empty()
             ? Term{concat("[](auto whole) { return ", made.code, "; }(", term.code, ')'),
                    made.type}
             : made;
}

Term as_number(const Term& term, Span span) {
  if (!term.type.is(Kind::Number))
    opaque(span);
  return term;
}

void guess_integers(Context& cx, const Type& type) {
  if (!type.dtype.is_inexact())
    return;
  guess_again(cx, type.origins & cx.guessed_dtypes, [&](ir::Input& input) {
    const bool is_narrow = cx.is_pykokkos() && input.shape.empty();
    return std::exchange(input.dtype, is_narrow ? dtypes::int32 : dtypes::int64).is_inexact();
  });
}

Term as_integer(Context& cx, const Term& term, Span span) {
  guess_integers(cx, as_number(term, span).type);
  // C++ converts a float that stands for an index.
  if (term.type.dtype.is_inexact() && !cx.is_pykokkos()) {
    guess_integers(cx, {.dtype = term.type.dtype, .origins = term.type.sources});
    opaque(span);
  }
  return convert(cx, term, number_type(dtypes::int64), span);
}

Term as_array(Context& cx, const Term& term, int least_rank, Span span) {
  if (term.type.is(Kind::List) && least_rank <= 1)
    return {concat("kl::Array<", cpp_type(*term.type.element), ">(*", term.code, ')'),
            array_type(*term.type.element, 1, term.type)};
  if (term.type.is(Kind::Array) && term.type.rank >= least_rank)
    return term;
  guess_again(cx, term.type.origins & cx.guessed_ranks, [&](ir::Input& input) {
    const Shape& known = cx.extents[static_cast<std::size_t>(&input - cx.inputs.data())];
    const std::size_t axis = input.shape.size();
    input.kind = ir::Input::Kind::Array;
    input.shape.push_back(axis < known.size() ? known[axis] : Size::unknown());
    return std::ssize(input.shape) <= max_rank;
  });
  opaque(span);
}

} // namespace emit
} // namespace kernlint::backends
