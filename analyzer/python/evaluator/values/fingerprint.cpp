#include "analyzer/python/evaluator/values/fingerprint.h"

#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/values/knowledge.h"

#include <llvm/ADT/Hashing.h>

#include <bit>

namespace kernlint::python {
namespace {

/// The position of `item` in `seen`, to which it is added if it is new.
template <typename Item>
std::size_t number_of(llvm::SmallVectorImpl<Item>& seen, Item item) {
  const auto position = static_cast<std::size_t>(std::ranges::find(seen, item) - seen.begin());
  if (position == seen.size())
    seen.push_back(item);
  return position;
}

class Hasher {
public:
  explicit Hasher(Context& cx) : cx_(cx) {}

  template <typename... Parts>
  void mix(const Parts&... parts) {
    result.hash = llvm::hash_combine(result.hash, parts...);
  }

  void add(Value value, int depth) {
    constexpr int max_depth = 3;
    mix(value.data->kind, value.data->is_fractional);
    if (const Storage* storage = known_storage(value))
      mix(storage->device, storage->is_contiguous);
    if (const auto* opaque = value.as<Unknown>(); opaque && !opaque->is_external) {
      mix(number_of<const void*>(objects_, opaque));
      add(*opaque);
    } else if (const auto* array = value.as<Array>()) {
      mix(number_of<const void*>(objects_, array), array->backend, array->layout,
          array->is_readonly, array->shape.size());
      add(array->dtype);
      add(array->open);
      for (const Size extent : array->shape)
        add(refine(cx_, extent));
    } else if (const auto* number = value.as<Number>()) {
      mix(number->backend, number->real.has_value(),
          std::bit_cast<std::uint64_t>(number->real.value_or(0)));
      add(number->dtype);
      add(refine(cx_, number->integer));
    } else if (const auto* flag = value.as<Bool>()) {
      mix(decide(cx_, flag->holds));
    } else if (const auto* text = value.as<String>()) {
      mix(text->text);
    } else if (const auto* type = value.as<ScalarType>()) {
      add(type->dtype);
    } else if (const auto* items = value.as<Tuple>(); items && depth < max_depth) {
      mix(items->items.size(), items->is_open, items->type.data);
      for (const Value item : items->items)
        add(item, depth + 1);
    } else if (const auto* choice = value.as<Choice>()) {
      for (const Alternative& one : choice->alternatives) {
        if (cx_.conditions.overlap(cx_.path, one.when))
          add(one.value, depth);
      }
    } else if (value.as<Container>() || value.as<Instance>() || items) {
      result.has_mutable = true;
    } else if (!value.as<None>()) {
      mix(value.data);
    }
  }

  Fingerprint result;

private:
  void add(const Unknown& opaque) {
    const auto truth = [&](std::optional<Condition> holds) {
      return holds ? decide(cx_, *holds) : Truth::Maybe;
    };
    mix(opaque.is_array, opaque.is_traced, truth(opaque.is_none), truth(opaque.is_true),
        truth(opaque.is_scalar) == Truth::Yes);
    add(opaque.shape);
    add(refine(cx_, opaque.number.value_or(Size::unknown())));
  }

  void add(DType dtype) { mix(dtype.kind, dtype.bits, dtype.weak); }

  void add(const OpenShape* open) {
    if (!open)
      return;
    mix(refine(cx_, open->rank).constant().value_or(-1));
    for (const auto& [axis, extent] : open->axes) {
      mix(axis);
      add(refine(cx_, extent));
    }
  }

  void add(Size size) {
    if (size.is_unknown())
      return;
    mix(size.offset(), size.terms().size());
    for (const auto& [monomial, coefficient] : size.terms()) {
      mix(coefficient, monomial.size());
      for (const AtomId id : monomial) {
        const Atom& atom = cx_.sizes.atom(id);
        mix(atom.kind);
        if (atom.kind == Atom::Kind::Symbol) {
          mix(number_of(result.symbols, id), atom.range.low.value_or(INT64_MIN),
              atom.range.high.value_or(INT64_MAX));
        } else {
          add(atom.left);
          add(atom.right);
        }
      }
    }
  }

  Context& cx_;
  llvm::SmallVector<const void*, 16> objects_;
};

} // namespace

Fingerprint fingerprint_of(Context& cx, const void* callee, const Values& arguments) {
  Hasher hasher(cx);
  hasher.mix(callee);
  for (const Value argument : arguments)
    hasher.add(argument, 0);
  return std::move(hasher.result);
}

} // namespace kernlint::python
