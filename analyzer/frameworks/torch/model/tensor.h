// `at::Tensor`, its accessors, its factories and its operations.
#pragma once

// clang-format off
/// Each is a method and a function, and has an `_out` form.
#define KERNLINT_OPERATIONS(each) \
  each(abs) each(acos) each(add) each(addbmm) each(addcdiv) each(addcmul) each(addmm) each(all) \
  each(amax) each(amin) each(any) each(argmax) each(argmin) each(argsort) each(asin) each(atan) \
  each(atan2) each(baddbmm) each(bincount) each(bitwise_and) each(bitwise_left_shift) each(bitwise_right_shift) \
  each(bitwise_not) each(bitwise_or) \
  each(bitwise_xor) each(bmm) each(ceil) each(clamp) each(clamp_max) each(clamp_min) each(clip) \
  each(conj) each(cos) each(count_nonzero) each(cross) each(cumprod) each(cumsum) each(diag) \
  each(diagonal) each(div) each(dot) each(eq) each(erf) each(exp) each(exp2) each(flatten) \
  each(flip) each(floor) each(floor_divide) each(fmod) each(gather) each(ge) each(gt) \
  each(index_add) each(index_copy) each(index_fill) each(index_put) each(index_select) \
  each(inverse) each(isfinite) each(isinf) each(isnan) each(le) each(lerp) each(log) each(log1p) \
  each(log2) each(log_softmax) each(logical_and) each(logical_not) each(logical_or) \
  each(logsumexp) each(lt) each(masked_fill) each(masked_scatter) each(masked_select) \
  each(matmul) each(maximum) each(mean) each(minimum) each(mm) each(movedim) each(mul) each(mv) \
  each(nan_to_num) each(narrow) each(ne) each(neg) each(nonzero) each(norm) each(outer) \
  each(permute) each(pow) each(prod) each(reciprocal) each(relu) each(remainder) \
  each(repeat_interleave) each(roll) each(round) each(rsqrt) each(scatter) each(scatter_add) \
  each(scatter_reduce) each(select) each(sigmoid) each(sign) each(sin) each(slice) each(softmax) \
  each(sqrt) each(square) each(squeeze) each(sub) each(sum) each(take) each(tanh) each(tile) \
  each(transpose) each(tril) each(triu) each(trunc) each(unflatten) each(unsqueeze) each(var) \
  each(where) each(t) each(clone) each(detach)
#define KERNLINT_METHODS(each) \
  each(as_strided) each(set_requires_grad) each(to_sparse) \
  each(coalesce) each(expand_as) each(indices) each(values) each(_indices) \
  each(_values) each(index) each(repeat) each(reshape_as) each(type_as) each(unfold) \
  each(view_as) each(to_dense) each(pin_memory) each(lift) each(alias)
#define KERNLINT_IN_PLACE(each) \
  each(add_) each(addcmul_) each(addmm_) each(clamp_) each(clamp_max_) each(clamp_min_) \
  each(copy_) each(div_) each(exp_) each(fill_) each(index_add_) each(index_copy_) \
  each(index_fill_) each(index_put_) each(masked_fill_) each(masked_scatter_) each(mul_) \
  each(neg_) each(normal_) each(pow_) each(random_) each(requires_grad_) each(scatter_) \
  each(scatter_add_) each(sqrt_) each(sub_) each(uniform_) each(zero_) each(resize_) \
  each(resize_as_) each(set_) each(squeeze_) each(unsqueeze_) each(t_) each(transpose_) \
  each(as_strided_)
#define KERNLINT_FUNCTIONS(each) \
  each(cat) each(concat) each(stack) each(hstack) each(vstack) each(einsum) each(reshape) \
  each(constant_pad_nd) each(conv1d) each(conv2d) each(conv3d) each(conv_transpose2d) \
  each(embedding) each(gelu) each(layer_norm) each(linear) each(silu) each(searchsorted) \
  each(bucketize) each(linalg_cross) each(linalg_inv) each(linalg_norm) each(sparse_coo_tensor) \
  each(view_as_complex) each(view_as_real) each(real) each(imag) each(from_blob) each(tensor) \
  each(scalar_tensor) each(empty_strided) each(eye) each(linspace) each(randint) each(randperm) \
  each(one_hot)

namespace at {

#ifndef KERNLINT_ON_HOST
template <class T> struct DefaultPtrTraits { using PtrType = T*; };
template <class T> struct RestrictPtrTraits { using PtrType = T*; };
#define KERNLINT_ACCESSOR_MEMBERS                                                                  \
  using value_type = T;                                                                            \
  std::conditional_t<N == 1, T&, TensorAccessor<T, N - 1, Traits, Index>> operator[](Index) const; \
  Index size(Index) const, stride(Index) const;                                                    \
  T* data() const;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct TensorAccessor {
  template <class Other> TensorAccessor(T*, const Other*, const Other*);
  IntArrayRef sizes() const, strides() const;
  KERNLINT_ACCESSOR_MEMBERS
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct GenericPackedTensorAccessor {
  template <class Other> GenericPackedTensorAccessor(T*, const Other*, const Other*);
  GenericPackedTensorAccessor transpose(Index, Index) const;
  KERNLINT_ACCESSOR_MEMBERS
};
#endif
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, int64_t>;

struct DeprecatedTypeProperties {
  ScalarType scalarType() const;
  bool is_cuda() const;
  operator ScalarType() const;
  operator TensorOptions() const;
};

struct Tensor {
  Tensor();
  Tensor(const Tensor&);
  Tensor& operator=(const Tensor&);
  Tensor& operator=(const Scalar&);

  int64_t dim() const, ndimension() const, numel() const, size(int64_t) const, stride(int64_t) const,
      sym_size(int64_t) const, sym_numel() const, storage_offset() const, element_size() const;
  size_t itemsize() const, nbytes() const;
  IntArrayRef sizes() const, strides() const, sym_sizes() const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  DeprecatedTypeProperties type() const;
  Device device() const;
  DeviceIndex get_device() const;
  Layout layout() const;
  TensorOptions options() const;
  MemoryFormat suggest_memory_format(bool = false) const;
  std::string toString() const;
  bool defined() const, is_cuda() const, is_cpu() const, is_meta() const, is_privateuseone() const,
      is_sparse() const, is_pinned() const, is_floating_point() const, is_complex() const,
      requires_grad() const, is_non_overlapping_and_dense() const, is_same(const Tensor&) const,
      is_same_size(const Tensor&) const, equal(const Tensor&) const, allclose(KERNLINT_ARGUMENTS) const,
      is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;

  void *data_ptr() const, *mutable_data_ptr() const;
  const void* const_data_ptr() const;
  template <class T> T* data_ptr() const;
  template <class T> T* mutable_data_ptr() const;
  template <class T> const T* const_data_ptr() const;
  template <class T> T* data() const;
  template <class T, size_t N> TensorAccessor<T, N> accessor() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor32<T, N, Traits> packed_accessor32() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor64<T, N, Traits> packed_accessor64() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
  GenericPackedTensorAccessor<T, N, Traits, Index> packed_accessor() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
  GenericPackedTensorAccessor<T, N, Traits, Index> generic_packed_accessor() const;
  template <class T> T item() const;
  Scalar item() const;

  Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const, cpu() const, cuda() const,
      to(KERNLINT_ARGUMENTS) const, toType(ScalarType) const, view(IntArrayRef) const, view(ScalarType) const,
      reshape(IntArrayRef) const, expand(IntArrayRef) const, data() const, grad() const,
      new_empty(IntArrayRef, TensorOptions = {}) const, new_zeros(IntArrayRef, TensorOptions = {}) const,
      new_ones(IntArrayRef, TensorOptions = {}) const, new_full(IntArrayRef, Scalar, TensorOptions = {}) const,
      max() const, min() const, max(const Tensor&) const, min(const Tensor&) const,
      operator[](kernlint_model::Argument) const, operator-() const, operator~() const;
  std::tuple<Tensor, Tensor> max(int64_t, bool = false) const, min(int64_t, bool = false) const,
      sort(KERNLINT_ARGUMENTS) const, topk(KERNLINT_ARGUMENTS) const;
  std::vector<Tensor> split(KERNLINT_ARGUMENTS) const, split_with_sizes(KERNLINT_ARGUMENTS) const,
      chunk(KERNLINT_ARGUMENTS) const, unbind(KERNLINT_ARGUMENTS) const;
#define KERNLINT_METHOD(name) Tensor name(KERNLINT_ARGUMENTS) const;
  KERNLINT_OPERATIONS(KERNLINT_METHOD) KERNLINT_METHODS(KERNLINT_METHOD)
#define KERNLINT_MUTATOR(name) Tensor& name(KERNLINT_ARGUMENTS) const;
  KERNLINT_IN_PLACE(KERNLINT_MUTATOR)
  Tensor &operator+=(kernlint_model::Argument), &operator-=(kernlint_model::Argument),
      &operator*=(kernlint_model::Argument), &operator/=(kernlint_model::Argument),
      &operator&=(kernlint_model::Argument), &operator|=(kernlint_model::Argument);
  void reset(), record_stream(kernlint_model::Argument) const, backward(KERNLINT_ARGUMENTS) const;
};
using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
std::ostream& operator<<(std::ostream&, const Tensor&);

#define KERNLINT_TENSOR_OPERATOR(op)                                                               \
  Tensor operator op(const Tensor&, const Tensor&), operator op(const Tensor&, const Scalar&),     \
      operator op(const Scalar&, const Tensor&);
KERNLINT_TENSOR_OPERATOR(+) KERNLINT_TENSOR_OPERATOR(-) KERNLINT_TENSOR_OPERATOR(*)
KERNLINT_TENSOR_OPERATOR(/) KERNLINT_TENSOR_OPERATOR(%) KERNLINT_TENSOR_OPERATOR(&)
KERNLINT_TENSOR_OPERATOR(|) KERNLINT_TENSOR_OPERATOR(^) KERNLINT_TENSOR_OPERATOR(<)
KERNLINT_TENSOR_OPERATOR(<=) KERNLINT_TENSOR_OPERATOR(>) KERNLINT_TENSOR_OPERATOR(>=)
KERNLINT_TENSOR_OPERATOR(==) KERNLINT_TENSOR_OPERATOR(!=)

// The first parameter must be a tensor, or `using namespace at` would bring a `sqrt` of anything.
#define KERNLINT_OPERATION(name)                                                                   \
  Tensor name(const Tensor&, KERNLINT_ARGUMENTS), &name##_out(const Tensor&, KERNLINT_ARGUMENTS);
KERNLINT_OPERATIONS(KERNLINT_OPERATION)
#define KERNLINT_FUNCTION(name) Tensor name(KERNLINT_ARGUMENTS);
KERNLINT_FUNCTIONS(KERNLINT_FUNCTION)
#define KERNLINT_FACTORY(name)                                                                     \
  Tensor name(IntArrayRef, TensorOptions = {}, kernlint_model::Argument = {}),                     \
      name##_like(const Tensor&, TensorOptions = {}, kernlint_model::Argument = {});
KERNLINT_FACTORY(empty) KERNLINT_FACTORY(zeros) KERNLINT_FACTORY(ones) KERNLINT_FACTORY(rand)
KERNLINT_FACTORY(randn)
Tensor full(IntArrayRef, Scalar, TensorOptions = {}), full_like(const Tensor&, Scalar, TensorOptions = {}),
    empty_symint(IntArrayRef, TensorOptions = {}), arange(Scalar, TensorOptions = {}),
    arange(Scalar, Scalar, TensorOptions = {}), arange(Scalar, Scalar, Scalar, TensorOptions = {}),
    max(const Tensor&), min(const Tensor&), max(const Tensor&, const Tensor&), min(const Tensor&, const Tensor&);
std::tuple<Tensor, Tensor> max(const Tensor&, int64_t, bool = false), min(const Tensor&, int64_t, bool = false),
    sort(const Tensor&, KERNLINT_ARGUMENTS), topk(const Tensor&, KERNLINT_ARGUMENTS),
    _unique(const Tensor&, KERNLINT_ARGUMENTS);
std::tuple<Tensor, Tensor, Tensor> unique_dim(const Tensor&, KERNLINT_ARGUMENTS),
    unique_consecutive(const Tensor&, KERNLINT_ARGUMENTS), _unique2(const Tensor&, KERNLINT_ARGUMENTS);
std::vector<Tensor> meshgrid(KERNLINT_ARGUMENTS), split(const Tensor&, KERNLINT_ARGUMENTS),
    unbind(const Tensor&, KERNLINT_ARGUMENTS), chunk(const Tensor&, KERNLINT_ARGUMENTS);
bool equal(const Tensor&, const Tensor&), allclose(const Tensor&, KERNLINT_ARGUMENTS);
optional<Device> device_of(const Tensor&), device_of(const optional<Tensor>&);

namespace indexing {
struct Slice { Slice(KERNLINT_ARGUMENTS); };
constexpr nullopt_t None = nullopt, Ellipsis = nullopt;
} // namespace indexing

struct TensorArg {
  TensorArg(const Tensor&, const char*, int);
  const Tensor *operator->() const, &operator*() const;
};
using CheckedFrom = const char*;
#define KERNLINT_CHECK(name) void check##name(KERNLINT_ARGUMENTS);
KERNLINT_CHECK(AllSameGPU) KERNLINT_CHECK(AllSameType) KERNLINT_CHECK(AllContiguous) KERNLINT_CHECK(AllSameSize)
KERNLINT_CHECK(SameGPU) KERNLINT_CHECK(SameType) KERNLINT_CHECK(Contiguous) KERNLINT_CHECK(SameSize)
KERNLINT_CHECK(Dim) KERNLINT_CHECK(Size) KERNLINT_CHECK(ScalarType) KERNLINT_CHECK(DeviceType)

} // namespace at
// clang-format on
