#include "analyzer/frameworks/numba/summaries.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace kernlint::numba {
namespace {

struct Summary {
  llvm::SmallVector<AtomId, 8> symbols;
  Values arguments;
  Value result;
};
struct Summaries : std::unordered_map<std::uint64_t, Summary> {};

/// Copies a result from the terms of one call into those of another.
class Translator {
public:
  Translator(Context& cx, const Summary& from, const Fingerprint& fingerprint,
             const Values& arguments, Span span)
      : cx_(cx), from_(from), arguments_(arguments), span_(span) {
    for (const auto& [old, now] : llvm::zip(from.symbols, fingerprint.symbols))
      symbols_[old] = cx.sizes.size_of(now);
  }

  Value translate(Value value) {
    const auto argument = std::ranges::find(from_.arguments, value.data, &Value::data);
    if (argument != from_.arguments.end())
      return arguments_[argument - from_.arguments.begin()];
    if (const auto* items = value.as<Tuple>(); items && !items->is_open) {
      Tuple copy = *items;
      for (Value& item : copy.items)
        item = translate(item);
      return make(cx_, std::move(copy), span_);
    }
    const Value copy = value_of(cx_, type_of(cx_, value), "", span_);
    if (auto* number = copy.as<Number>(); number && value.as<Number>()) {
      number->integer = translate(value.as<Number>()->integer);
    } else if (auto* array = copy.as<Array>(); array && !array->open) {
      const Shape shape = array_type(cx_, value).shape.value_or(Shape());
      for (const auto& [extent, old] : llvm::zip(array->shape, shape)) {
        if (const Size known = translate(old); !known.is_unknown())
          extent = known;
      }
    }
    return copy;
  }

private:
  /// A symbol that the callee made is made anew.
  Size translate(Size size) {
    return substitute(size, [&](AtomId id) -> std::optional<Size> {
      const Atom& atom = cx_.sizes.atom(id);
      if (atom.kind != Atom::Kind::Symbol)
        return std::nullopt;
      const auto [entry, is_new] = symbols_.try_emplace(id);
      if (is_new)
        entry->second = cx_.sizes.symbol("?", atom.range);
      return entry->second;
    });
  }

  Context& cx_;
  const Summary& from_;
  const Values& arguments_;
  Span span_;
  llvm::DenseMap<AtomId, Size> symbols_;
};

} // namespace

void add_summary(Context& cx, const Fingerprint& fingerprint, const Values& arguments,
                 Value result) {
  state_of<Summaries>(cx)[fingerprint.hash] = {fingerprint.symbols, arguments, result};
}

Value apply_summary(Context& cx, const Fingerprint& fingerprint, const Values& arguments,
                    Span span) {
  const Summaries& summaries = state_of<Summaries>(cx);
  const auto known = summaries.find(fingerprint.hash);
  return known == summaries.end() ? Value()
                                  : Translator(cx, known->second, fingerprint, arguments, span)
                                        .translate(known->second.result);
}

} // namespace kernlint::numba
