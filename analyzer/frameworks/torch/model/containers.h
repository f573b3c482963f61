// The lists, devices, options and small helpers that tensors are made with.
#pragma once

// clang-format off
namespace kernlint_model {
/// A parameter whose type does not matter to the analysis.
struct Argument {
  Argument();
  template <class T> Argument(const T&);
  Argument(std::initializer_list<Argument>);
};
} // namespace kernlint_model
#define KERNLINT_ARGUMENTS                                                                         \
  kernlint_model::Argument = {}, kernlint_model::Argument = {}, kernlint_model::Argument = {},     \
      kernlint_model::Argument = {}, kernlint_model::Argument = {}, kernlint_model::Argument = {}, \
      kernlint_model::Argument = {}, kernlint_model::Argument = {}

namespace c10 {

using std::optional, std::nullopt, std::nullopt_t, std::make_optional, std::string_view;
using SymInt = int64_t;
template <class T, unsigned Inline = 0> struct SmallVector : std::vector<T> {
  using std::vector<T>::vector;
  SmallVector() = default;
  template <class Range, class = decltype(std::declval<Range>().begin())> SmallVector(const Range&);
  template <class... Items> void append(const Items&...);
  void append(std::initializer_list<T>);
};
using DimVector = SmallVector<int64_t>;
template <class T> struct ArrayRef {
  using value_type = T;
  using iterator = const T*;
  ArrayRef();
  ArrayRef(const T&);
  ArrayRef(const T*, size_t);
  template <class Pointer, class = std::enable_if_t<std::is_pointer_v<Pointer>>> ArrayRef(Pointer, Pointer);
  ArrayRef(const std::initializer_list<T>&);
  ArrayRef(const std::vector<T>&);
  template <size_t N> ArrayRef(const std::array<T, N>&);
  template <size_t N> ArrayRef(const T (&)[N]);
  T operator[](size_t) const, at(size_t) const, front() const, back() const;
  size_t size() const;
  bool empty() const, equals(ArrayRef) const;
  const T *begin() const, *end() const, *data() const, *cbegin() const, *cend() const;
  std::reverse_iterator<const T*> rbegin() const, rend() const;
  ArrayRef slice(size_t, size_t = 0) const;
  std::vector<T> vec() const;
  friend bool operator==(ArrayRef, ArrayRef) { return true; }
  friend bool operator!=(ArrayRef, ArrayRef) { return true; }
};
template <class T> std::ostream& operator<<(std::ostream&, ArrayRef<T>);
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using SymIntArrayRef = IntArrayRef;
using OptionalIntArrayRef = optional<IntArrayRef>;
template <class T> struct List : SmallVector<T> {
  using SmallVector<T>::SmallVector;
  T get(size_t) const;
  std::vector<T> vec() const;
};
template <class T> struct integer_range { const T *begin() const, *end() const; };
template <class T> integer_range<T> irange(T);
template <class S, class T> integer_range<T> irange(S, T);
template <class... Range> int64_t multiply_integers(const Range&...);
template <class... Parts> std::string str(const Parts&...);
struct Error : std::exception {};
struct intrusive_ptr_target {};
template <class T> struct intrusive_ptr : std::shared_ptr<T> {
  using std::shared_ptr<T>::shared_ptr;
  bool defined() const;
};
template <class T, class... Arguments> intrusive_ptr<T> make_intrusive(Arguments&&...);

struct Scalar {
  Scalar();
  template <class T, class = std::enable_if_t<std::is_convertible_v<T, float>>> Scalar(T);
  template <class T> T to() const;
  float toFloat() const;
  double toDouble() const;
  int toInt() const;
  int64_t toLong() const;
  bool toBool() const, isFloatingPoint() const, isIntegral(bool) const;
};

enum class DeviceType : int8_t {
  CPU, CUDA, HIP = 6, XLA = 9, XPU = 12, MPS, Meta, PrivateUse1 = 20, COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
    kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS, kMeta = DeviceType::Meta,
    kPrivateUse1 = DeviceType::PrivateUse1;
std::string DeviceTypeName(DeviceType, bool = false);
using DeviceIndex = int8_t;
struct Device {
  using Type = DeviceType;
  Device(DeviceType, DeviceIndex = -1);
  Device(const std::string&);
  DeviceType type() const;
  DeviceIndex index() const;
  bool is_cuda() const, is_cpu() const, is_meta() const, is_privateuseone() const, has_index() const;
  bool operator==(const Device&) const, operator!=(const Device&) const;
  std::string str() const;
};
std::ostream &operator<<(std::ostream&, const Device&), &operator<<(std::ostream&, DeviceType);
enum class Layout : int8_t { Strided, Sparse, SparseCsr };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse, kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };

} // namespace c10

namespace caffe2 {
struct TypeMeta {
  ::c10::ScalarType toScalarType() const;
  size_t itemsize() const;
  std::string_view name() const;
  template <class T> static TypeMeta Make();
  template <class T> bool Match() const;
};
bool operator==(TypeMeta, TypeMeta), operator==(TypeMeta, c10::ScalarType), operator==(c10::ScalarType, TypeMeta),
    operator!=(TypeMeta, TypeMeta), operator!=(TypeMeta, c10::ScalarType), operator!=(c10::ScalarType, TypeMeta);
std::ostream& operator<<(std::ostream&, TypeMeta);
} // namespace caffe2

namespace c10 {

ScalarType typeMetaToScalarType(caffe2::TypeMeta);
struct TensorOptions {
  TensorOptions();
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);
  TensorOptions(Device);
  TensorOptions(DeviceType);
  TensorOptions(const char*);
  TensorOptions(Layout);
  TensorOptions(MemoryFormat);
  TensorOptions dtype(kernlint_model::Argument) const, device(kernlint_model::Argument, int = 0) const,
      device_index(int) const, layout(kernlint_model::Argument) const, requires_grad(bool) const,
      pinned_memory(bool) const, memory_format(kernlint_model::Argument) const;
  template <class T> TensorOptions dtype() const;
  caffe2::TypeMeta dtype() const;
  Device device() const;
  int device_index() const;
};
TensorOptions dtype(kernlint_model::Argument), device(kernlint_model::Argument), layout(Layout),
    requires_grad(bool = true);
template <class T> TensorOptions dtype();

} // namespace c10
// clang-format on
