#include "analyzer/python/evaluator/arrays/tensors.h"

#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"

namespace kernlint::python {

Storage& storage_of(Context& cx, Value array) {
  Storage*& own = array.as<Array>() ? array.as<Array>()->storage : array.as<Unknown>()->storage;
  if (!own)
    own = &cx.storages.emplace_back();
  return *own;
}

const Storage* known_storage(Value array) {
  return array.as<Array>()     ? array.as<Array>()->storage
         : array.as<Unknown>() ? array.as<Unknown>()->storage
                               : nullptr;
}

bool is_contiguous(Context& cx, Value array) {
  const auto* own = array.as<Array>();
  if ((known_storage(array) && known_storage(array)->is_contiguous) ||
      (own && (own->backend == Backend::Jax ||
               (own->backend == Backend::NumPy && own->layout == Layout::C))))
    return true;
  const auto asked = cx.knowledge.questions.find({array.data, nullptr, "is_contiguous"});
  return asked != cx.knowledge.questions.end() && decide(cx, asked->second) == Truth::Yes;
}

bool is_padded(Value array) {
  if (const auto* choice = array.as<Choice>())
    return std::ranges::any_of(choice->alternatives, is_padded, &Alternative::value);
  return known_storage(array) && known_storage(array)->is_padded;
}

Device device_of(Value array) {
  if (array.as<Array>() && array.as<Array>()->backend == Backend::NumPy)
    return Device::Host;
  return known_storage(array) ? known_storage(array)->device : Device::Unknown;
}

Size count_of(Context& cx, Value array) {
  return size_if_integer(cx, describe_array(cx, array, "size", {}));
}

Size stride_of(Context& cx, Value array, std::int64_t axis) {
  if (const auto shape = array_type(cx, array).shape; shape && axis >= 0)
    axis -= std::ssize(*shape);
  if (axis < 0 && axis >= -max_rank && is_contiguous(cx, array)) {
    Size stride = 1;
    for (std::int64_t later = axis + 1; later < 0; ++later)
      stride = stride * extent_of(cx, array, later);
    if (array.as<Array>() || array.as<Unknown>())
      storage_of(cx, array).strides.try_emplace(axis, stride);
    return stride;
  }
  if (!array.as<Array>() && !array.as<Unknown>())
    return Size::unknown();
  const auto [entry, is_new] = storage_of(cx, array).strides.try_emplace(axis);
  if (is_new)
    entry->second = fresh_extent(cx);
  return entry->second;
}

Tensor tensor_of(Context& cx, Value array) {
  if (!is_array(array))
    return {};
  const ArrayType type = array_type(cx, array);
  Tensor tensor{.dtype = type.dtype,
                .device = device_of(array),
                .is_contiguous = is_contiguous(cx, array),
                .is_padded = is_padded(array)};
  if (type.shape) {
    tensor.extents = *type.shape;
    tensor.count = refine(cx, element_count(*type.shape));
  } else if (type.open) {
    tensor.count = refine(cx, type.open->count.value_or(Size::unknown()));
    if (type.open->axes.contains(-1))
      tensor.extents = {extent_of(cx, array, -1)};
  }
  if (const Storage* storage = known_storage(array)) {
    for (const auto& [axis, stride] : storage->strides)
      tensor.strided_axes.push_back({extent_of(cx, array, axis), refine(cx, stride)});
  }
  return tensor;
}

} // namespace kernlint::python
