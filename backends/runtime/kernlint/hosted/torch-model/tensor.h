// The accessors of tensors, with a check of every subscript.
#pragma once

#include <kernlint/whole_arrays.h>

namespace at {

template <class T>
struct DefaultPtrTraits {};
template <class T>
struct RestrictPtrTraits {};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct TensorAccessor {
  using value_type = T;
  Index size(Index axis) const { return static_cast<Index>(array.shape[axis]); }
  Index stride(Index axis) const { return static_cast<Index>(array.strides[axis]); }
  T* data() const { return array.data; }

  decltype(auto) operator[](Index index) const {
    if (index < 0 || index >= array.shape[0])
      kernlint::stop_at_overrun(kernlint::users_place(), array.name, array.axes[0], index,
                                array.shape[0]);
    if constexpr (N == 1)
      return array.data[index * array.strides[0]];
    else
      return TensorAccessor<T, N - 1, Traits, Index>{array.template select<false>({}, 0, index)};
  }

  /// See `give` in `arguments.h`.
  void take_input(const kernlint::Buffer& buffer) {
    array = kernlint::array_of(buffer, static_cast<T*>(buffer.data));
  }

  kernlint::Array<T> array;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct GenericPackedTensorAccessor : TensorAccessor<T, N, Traits, Index> {};

} // namespace at

#include_next <torch-model/tensor.h>
