// Subscripts, stores and atomics.
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

/// The template argument that turns on Python's negative indices and clipped slices. Kokkos has
/// neither.
std::string_view indexing_mode(const Context& cx) {
  return cx.is_pykokkos() ? "<false>" : "<true>";
}

void note_index(Context& cx, const Type& index, bool is_store) {
  Usage& usage = cx.result.usage;
  const Line line = line_of(cx.statement);
  usage.indices |= index.sources;
  usage.accesses[line] |= index.sources;
  usage.guards[line] |= cx.function->guard;
  usage.stores[line] |= is_store ? index.sources : 0;
}

Term tuple_item(Context& cx, const Term& whole, const Term& index, Span span) {
  const std::int64_t count = std::ssize(whole.type.items);
  if (index.constant && *index.constant >= -count && *index.constant < count)
    return item_of(whole, static_cast<std::size_t>((*index.constant + count) % count));
  if (index.constant || count == 0)
    as_array(cx, {"", number_type({}, whole.type)}, 1, span);
  Type type = whole.type.items.front();
  for (const Type& item : whole.type.items)
    type = unify(type, item);
  return {concat("kl::pick(HERE, ", as_integer(cx, index, span).code, ", ",
                 join(items_of(whole), ", ",
                      [&](const Term& item) { return convert(cx, item, type, span).code; }),
                 ')'),
          type};
}

Term tuple_slice(Context& cx, const Term& whole, const ast::Slice& slice, Span span) {
  const std::int64_t count = std::ssize(whole.type.items);
  const auto bound = [&](const ast::Expr* expr, std::int64_t otherwise) {
    const auto given = expr ? term_for(cx, *expr).constant : otherwise;
    if (!given || slice.step)
      opaque(span);
    return std::clamp<std::int64_t>(*given < 0 ? *given + count : *given, 0, count);
  };
  const Terms items = items_of(whole);
  const std::int64_t start = bound(slice.start, 0);
  return tuple(cx,
               {items.begin() + start, items.begin() + std::max(start, bound(slice.stop, count))});
}

/// Takes the entries of a subscript in turn. Those that were taken make the axes before `axis_`.
class Selection {
public:
  Selection(Context& cx, Term array, bool is_store, Span span)
      : cx_(cx), part_(std::move(array)), is_store_(is_store), span_(span) {}

  void slice(const ast::Slice& slice) {
    const auto bound = [&](const ast::Expr* expr, Sources* role) {
      const Term given = expr ? term_for(cx_, *expr) : Term();
      if (given.type.is(Kind::None))
        return std::string(role ? "kl::absent" : "1");
      note_index(cx_, given.type, is_store_);
      // What is later stored in the view is placed by its bounds.
      part_.type.placement |= given.type.sources;
      if (role)
        *role |= given.type.origins;
      return as_integer(cx_, given, span_).code;
    };
    Usage& usage = cx_.result.usage;
    part_ = as_array(cx_, part_, axis_ + 1, span_);
    if (slice.start || slice.stop || slice.step)
      part_.code += concat(".slice", indexing_mode(cx_), "(HERE, ", axis_, ", ",
                           bound(slice.start, &usage.starts), ", ", bound(slice.stop, &usage.stops),
                           ", ", bound(slice.step, nullptr), ')');
    ++axis_;
  }

  void index(const Term& index) {
    if (index.type.is(Kind::None)) {
      part_.code += concat(".new_axis(", axis_++, ')');
      ++part_.type.rank;
      return;
    }
    part_ = as_array(cx_, part_, axis_ + 1, span_);
    note_index(cx_, index.type, is_store_);
    part_.type.placement |= index.type.sources;
    if (!index.type.is(Kind::Number))
      return gather(index);
    part_.code += concat(".select", indexing_mode(cx_), "(HERE, ", axis_, ", ",
                         as_integer(cx_, index, span_).code, ')');
    --part_.type.rank;
    has_point_ = true;
  }

  /// Leaves `later` axes at the end.
  void skip_to_last(int later) {
    part_ = as_array(cx_, part_, axis_ + later, span_);
    axis_ = part_.type.rank - later;
  }

  Term finish() && {
    // Beside a number, NumPy may move the gathered axis to the front.
    if (part_.type.rank == 0 || (gathered_ > 0 && has_point_))
      opaque(span_);
    return std::move(part_);
  }

private:
  void gather(Term positions) {
    positions = as_array(cx_, positions, 1, span_);
    guess_integers(cx_, positions.type);
    if (is_store_ || gathered_ >= 0 || positions.type.rank > 1 ||
        positions.type.dtype.is_inexact() || cx_.language != Context::Language::Numba)
      opaque(span_);
    if (positions.type.dtype.is_bool())
      positions.code = concat("kl::nonzero(HERE, ", positions.code, ')');
    gathered_ = axis_++;
    part_.code = concat("kl::take(HERE, ", part_.code, ", ", gathered_, ", ", positions.code, ')');
  }

  Context& cx_;
  Term part_;
  bool is_store_;
  Span span_;
  int axis_ = 0;
  int gathered_ = -1;
  bool has_point_ = false;
};

/// `array[mask] = number`.
std::optional<Term> masked_target(const Term& object, const Terms& indices) {
  if (indices.size() != 1 || !indices[0].type.is(Kind::Array) || !indices[0].type.dtype.is_bool() ||
      indices[0].type.rank != object.type.rank)
    return std::nullopt;
  return Term{object.code, object.type, {}, indices};
}

} // namespace

Term subscript(Context& cx, const Term& object, const Terms& indices, bool is_store, Span span) {
  if (object.type.is(Kind::Tuple) && indices.size() == 1 && !is_store)
    return tuple_item(cx, object, indices.front(), span);
  const Term array = as_array(cx, object, 1, span);
  note_index(cx, {.sources = array.type.placement}, is_store);
  const bool is_element =
      std::ssize(indices) == array.type.rank &&
      std::ranges::all_of(indices, [](const Term& index) { return index.type.is(Kind::Number); });
  if (const auto masked = is_store ? masked_target(array, indices) : std::nullopt)
    return *masked;
  if (!is_element) {
    Selection selection(cx, array, is_store, span);
    std::ranges::for_each(indices, [&](const Term& index) { selection.index(index); });
    return std::move(selection).finish();
  }
  std::string code = concat(array.code, ".at", indexing_mode(cx), "(HERE");
  Type type = number_type(array.type.dtype, array.type);
  type.sources |= array.type.placement;
  for (const Term& index : indices) {
    code += ", " + as_integer(cx, index, span).code;
    note_index(cx, index.type, is_store);
    type.sources |= index.type.sources;
  }
  return {code + ')', type};
}

Term subscript(Context& cx, const ast::Subscript& node, bool is_store, Span span) {
  const Term object = term_for(cx, *node.object);
  const auto* several = node.index->as<ast::Display>();
  const ast::Exprs entries =
      several && several->kind == ast::Collection::Tuple ? several->items : ast::Exprs{node.index};
  const auto is_plain = [](const ast::Expr* entry) {
    return !entry->as<ast::Slice>() && !entry->as<ast::EllipsisLiteral>();
  };
  if (std::ranges::all_of(entries, is_plain))
    return subscript(cx, object, items_of(term_for(cx, *node.index)), is_store, span);
  if (const auto* slice = node.index->as<ast::Slice>(); slice && object.type.is(Kind::Tuple))
    return tuple_slice(cx, object, *slice, span);
  // A slice of a list is a copy.
  if (object.type.is(Kind::List))
    opaque(span);
  Selection selection(cx, as_array(cx, object, 1, span), is_store, span);
  note_index(cx, {.sources = object.type.placement}, is_store);
  for (const auto& [position, entry] : llvm::enumerate(entries)) {
    if (const auto* slice = entry->as<ast::Slice>())
      selection.slice(*slice);
    else if (is_plain(entry))
      selection.index(term_for(cx, *entry));
    else
      selection.skip_to_last(static_cast<int>(
          llvm::count_if(llvm::drop_begin(entries, position + 1), [&](const ast::Expr* later) {
            return !is_plain(later) || !term_for(cx, *later).type.is(Kind::None);
          })));
  }
  return std::move(selection).finish();
}

void store(Context& cx, const Term& target, const Term& value, Span span) {
  const DType dtype = target.type.dtype;
  if (!target.items.empty()) {
    const Term chosen =
        elementwise(cx, {target.items[0], as_number(value, span), {target.code, target.type}},
                    dtype, span, [&](const Terms& all) {
                      return concat(all[0].code, " ? ", cast(all[1], dtype), " : ", all[2].code);
                    });
    return emit(cx, concat("kl::assign(HERE, ", target.code, ", ", chosen.code, ");"));
  }
  if (value.type.is(Kind::Number))
    return emit(cx, target.type.is(Kind::Number)
                        ? concat(target.code, " = ", cast(value, dtype), ';')
                        : concat("kl::fill(", target.code, ", ", cast(value, dtype), ");"));
  if (cx.language != Context::Language::Numba)
    opaque(span);
  const std::string source =
      value.type.is(Kind::Tuple)
          ? concat("*kl::list<", cpp_type(dtype), ">(HERE, ",
                   join(items_of(value), ", ",
                        [&](const Term& item) { return as_number(item, span).code; }),
                   ')')
          : as_array(cx, value, 1, span).code;
  emit(cx, concat("kl::assign(HERE, ", as_array(cx, target, 1, span).code, ", ", source, ");"));
}

Term atomic(Context& cx, std::string_view update, const Call& call) {
  static const std::map<std::string_view, std::string_view> updates{
      {"add", "old + given"},         {"sub", "old - given"},         {"mul", "old * given"},
      {"div", "old / given"},         {"and", "old & given"},         {"or", "old | given"},
      {"xor", "old ^ given"},         {"exchange", "given"},          {"exch", "given"},
      {"min", "kl::min(old, given)"}, {"max", "kl::max(old, given)"},
  };
  call.allow(3);
  const auto* list = call.at(1).as<ast::Display>();
  Terms indices;
  for (const ast::Expr* index : list ? list->items : ast::Exprs{&call.at(1)})
    llvm::append_range(indices, items_of(term_for(cx, *index)));
  const Term element =
      as_number(subscript(cx, term_for(cx, call.at(0)), indices, false, call.span), call.span);
  const Term given = as_number(term_for(cx, call.at(2)), call.span);
  if (!updates.contains(update))
    opaque(call.span);
  return {concat("kl::atomically(", element.code, ", [given = ", cast(given, element.type.dtype),
                 "](auto old) { return ", updates.at(update),
                 "; }, kl::Touch::", is_one_of(update, "add sub") ? "AtomicAdd)" : "AtomicUpdate)"),
          element.type};
}

} // namespace kernlint::backends::emit
