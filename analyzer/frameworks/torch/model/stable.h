// The stable ABI. Its tensor is a class of its own, with the methods of `at::Tensor` that it
// shares.
#pragma once

// clang-format off
namespace torch::headeronly {
using namespace c10;
template <class T> using HeaderOnlyArrayRef = ArrayRef<T>;
using IntHeaderOnlyArrayRef = IntArrayRef;
using at::DefaultPtrTraits, at::RestrictPtrTraits;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using HeaderOnlyTensorAccessor = at::TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using HeaderOnlyGenericPackedTensorAccessor = at::GenericPackedTensorAccessor<T, N, Traits, Index>;
} // namespace torch::headeronly

int32_t aoti_torch_get_current_cuda_stream(int32_t, void**);

namespace torch::stable {

using c10::Device, c10::DeviceType, c10::ScalarType;
struct Tensor : at::Tensor {
  int32_t get_device_index() const;
};
Tensor empty(IntArrayRef, KERNLINT_ARGUMENTS), empty_like(const Tensor&), contiguous(const Tensor&),
    new_empty(const Tensor&, IntArrayRef, KERNLINT_ARGUMENTS), new_zeros(const Tensor&, IntArrayRef, KERNLINT_ARGUMENTS),
    view(const Tensor&, IntArrayRef), reshape(const Tensor&, IntArrayRef), from_blob(KERNLINT_ARGUMENTS),
    full(IntArrayRef, KERNLINT_ARGUMENTS);
#define KERNLINT_STABLE(name) Tensor name(const Tensor&, KERNLINT_ARGUMENTS);
KERNLINT_STABLE(transpose) KERNLINT_STABLE(narrow) KERNLINT_STABLE(select) KERNLINT_STABLE(pad)
KERNLINT_STABLE(squeeze) KERNLINT_STABLE(unsqueeze) KERNLINT_STABLE(flatten) KERNLINT_STABLE(clone)
KERNLINT_STABLE(to) KERNLINT_STABLE(sum) KERNLINT_STABLE(sum_out) KERNLINT_STABLE(amax) KERNLINT_STABLE(matmul)
KERNLINT_STABLE(subtract) KERNLINT_STABLE(copy_) KERNLINT_STABLE(fill_) KERNLINT_STABLE(zero_)

namespace accelerator {
using DeviceIndex = int32_t;
using c10::DeviceGuard;
struct Stream { int64_t id() const; };
Stream getCurrentStream(DeviceIndex);
DeviceIndex getCurrentDeviceIndex();
} // namespace accelerator

} // namespace torch::stable
// clang-format on
