// What is built on views: dual, scatter, offset and dynamic-rank views, maps, random pools,
// sorting.
#pragma once

// clang-format off
namespace Kokkos {

template <class Data, class... Properties> struct DualView : ViewTraits<Data, Properties...> {
  using traits = ViewTraits<Data, Properties...>;
  using t_dev = View<Data, Properties...>;
  using t_host = View<Data, typename traits::array_layout, typename traits::host_mirror_space>;
  template <class V, class D, unsigned Flags>
  using Variant = View<D, typename V::array_layout, typename V::device_type, MemoryTraits<Flags>>;
  using t_dev_const = typename t_dev::const_type;
  using t_host_const = typename t_host::const_type;
  using t_dev_um = Variant<t_dev, Data, Unmanaged>;
  using t_host_um = Variant<t_host, Data, Unmanaged>;
  using t_dev_const_um = Variant<t_dev, typename traits::const_data_type, Unmanaged>;
  using t_host_const_um = Variant<t_host, typename traits::const_data_type, Unmanaged>;
  using t_dev_const_randomread = Variant<t_dev, typename traits::const_data_type, RandomAccess>;
  using t_host_const_randomread = Variant<t_host, typename traits::const_data_type, RandomAccess>;
  template <class Space>
  using In = std::conditional_t<Model::sides_of<typename Space::execution_space::memory_space> == 1, t_host, t_dev>;

  t_dev d_view;
  t_host h_view;
  DualView();
  template <class First, class... Rest> DualView(const First&, Rest...);
  t_dev view_device() const;
  t_host view_host() const;
  template <class Space> In<Space> view() const;
  template <class Space> void sync(...);
  template <class Space> void modify();
  template <class Space> bool need_sync() const;
  void sync_host(...), sync_device(...), modify_host(), modify_device(), clear_sync_state(),
      resize(...), realloc(...);
  bool need_sync_host() const, need_sync_device() const;
  KERNLINT_EXTENTS
};
template <class... P, class... Slices, class V = Subview<View<P...>, Slices...>>
DualView<typename V::data_type, typename V::array_layout, typename V::device_type>
subview(const DualView<P...>&, Slices...);

#define KERNLINT_VIEW_LIKE(Name)                                                                   \
  using traits = ViewTraits<Data, Properties...>;                                                  \
  template <class Space>                                                                           \
  using In = Name<typename traits::non_const_data_type, typename traits::array_layout, Space>;     \
  using HostMirror = In<typename traits::host_mirror_space>;                                       \
  using host_mirror_type = HostMirror;                                                             \
  using const_type = Name<typename traits::const_data_type, Properties...>;                        \
  using reference_type = typename traits::value_type&;                                             \
  Name();                                                                                          \
  template <class First, class... Rest> Name(const First&, Rest...);                               \
  template <class... Indices> reference_type operator()(Indices...) const;                         \
  template <class... Indices> reference_type access(Indices...) const;                             \
  template <class Index> reference_type operator[](Index) const;                                   \
  typename traits::value_type* data() const;                                                       \
  KERNLINT_EXTENTS

template <class Data, class... Properties> struct DynRankView : ViewTraits<Data, Properties...> {
  KERNLINT_VIEW_LIKE(DynRankView)
  unsigned rank() const;
};
template <class... P, class... Slices> DynRankView<P...> subview(const DynRankView<P...>&, Slices...);
template <class... P, class... Slices> DynRankView<P...> subdynrankview(const DynRankView<P...>&, Slices...);

namespace Experimental {

template <class Data, class... Properties> struct OffsetView : ViewTraits<Data, Properties...> {
  KERNLINT_VIEW_LIKE(OffsetView)
  using Bounds = std::initializer_list<int64_t>;
  template <class First> OffsetView(const First&, Bounds, Bounds = {}, Bounds = {}, Bounds = {});
  int64_t begin(size_t) const, end(size_t) const;
  View<Data, Properties...> view() const;
};

struct ScatterSum {}; struct ScatterProd {}; struct ScatterMin {}; struct ScatterMax {};
struct ScatterDuplicated {}; struct ScatterNonDuplicated {};
struct ScatterAtomic {}; struct ScatterNonAtomic {};
template <class T> struct ScatterValue {
  void operator+=(T) const, operator-=(T) const, operator*=(T) const, operator/=(T) const,
      operator++() const, operator++(int) const, operator--() const, operator--(int) const, update(T) const;
};
template <class T> struct ScatterAccess {
  template <class... Indices> ScatterValue<T> operator()(Indices...) const;
  template <class Index> ScatterValue<T> operator[](Index) const;
};
template <class Data, class Layout = LayoutLeft, class Space = Cuda, class... Options> struct ScatterView {
  using original_view_type = View<Data, Layout, Space>;
  using original_value_type = typename original_view_type::value_type;
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  ScatterView();
  template <class First, class... Rest> ScatterView(const First&, Rest...);
  template <class Contribution = void> ScatterAccess<original_value_type> access() const;
  original_view_type subview() const;
  template <class... Arguments> void contribute_into(const Arguments&...) const;
  template <class... Arguments> void reset_except(const Arguments&...);
  void reset(...), resize(...), realloc(...);
  bool is_allocated() const;
};
template <class... Options, class... P>
ScatterView<typename View<P...>::data_type, typename View<P...>::array_layout,
            typename View<P...>::device_type, Options...>
create_scatter_view(const View<P...>&);
template <class... Arguments> void contribute(const Arguments&...);

} // namespace Experimental
namespace Impl::Experimental {
template <class Space> struct DefaultDuplication { using type = Kokkos::Experimental::ScatterNonDuplicated; };
} // namespace Impl::Experimental

struct UnorderedMapInsertResult {
  bool success() const, existing() const, failed() const;
  uint32_t index() const;
};
template <class Key, class Value, class Space = Cuda, class... Options> struct UnorderedMap {
  using key_type = Key;
  using value_type = Value;
  using size_type = uint32_t;
  using execution_space = typename Space::execution_space;
  using insert_result = UnorderedMapInsertResult;
  using HostMirror = UnorderedMap<Key, Value, HostSpace, Options...>;
  UnorderedMap(size_type = 0);
  template <class... More> insert_result insert(const Key&, const More&...) const;
  size_type find(const Key&) const, size() const, capacity() const;
  bool exists(const Key&) const, valid_at(size_type) const, erase(const Key&) const, failed_insert() const,
      rehash(size_type = 0), begin_erase(), end_erase(), is_allocated() const;
  Key key_at(size_type) const;
  std::conditional_t<std::is_void_v<Value>, int, Value>& value_at(size_type) const;
  void clear();
};
template <class Space = Cuda> struct Bitset {
  Bitset(unsigned = 0);
  bool set(unsigned) const, reset(unsigned) const, test(unsigned) const;
  void set(), reset(), clear();
  unsigned size() const, count() const;
};

#define KERNLINT_RANDOM(Name)                                                                      \
  template <class Space = Cuda> struct Name {                                                      \
    static constexpr uint32_t MAX_URAND = 0xffffffff;                                              \
    static constexpr uint64_t MAX_URAND64 = ~uint64_t(0) - 1;                                      \
    static constexpr int32_t MAX_RAND = 0x7fffffff;                                                \
    Name(...);                                                                                     \
    uint32_t urand(...);                                                                           \
    uint64_t urand64(...);                                                                         \
    int rand(...);                                                                                 \
    int64_t rand64(...);                                                                           \
    float frand(...);                                                                              \
    double drand(...), normal(...);                                                                \
  };                                                                                               \
  template <class Space = Cuda> struct Name##_Pool {                                               \
    using generator_type = Name<Space>;                                                            \
    using device_type = typename Space::device_type;                                               \
    Name##_Pool(...);                                                                              \
    void init(uint64_t, int), free_state(const generator_type&) const;                             \
    generator_type get_state(...) const;                                                           \
  };
KERNLINT_RANDOM(Random_XorShift64) KERNLINT_RANDOM(Random_XorShift1024)
template <class Generator, class T> struct rand {
  static T max(), draw(Generator&, ...);
};
template <class... Arguments> void fill_random(const Arguments&...);

template <class... Arguments> void sort(const Arguments&...);
template <class Keys> struct BinOp1D { BinOp1D(...); };
template <class Keys> struct BinOp3D { BinOp3D(...); };
template <class Keys, class Op, class Space = typename Keys::device_type, class Size = unsigned> struct BinSort {
  using size_type = Size;
  using offset_type = View<Size*, Space>;
  using bin_count_type = View<const int*, Space>;
  template <class... Arguments> BinSort(const Arguments&...);
  template <class... Arguments> void sort(const Arguments&...) const;
  void create_permute_vector(...);
  offset_type get_permute_vector() const, get_bin_offsets() const;
  bin_count_type get_bin_count() const;
};

namespace Experimental {
struct element_aligned_tag {};
struct vector_aligned_tag {};
inline constexpr element_aligned_tag simd_flag_default;
inline constexpr vector_aligned_tag simd_flag_aligned;
namespace simd_abi {
struct scalar;
template <class T = void> struct native;
} // namespace simd_abi
template <class T> struct simd_mask {};
template <class T, class Abi = void> struct basic_simd {
  using value_type = T;
  using mask_type = simd_mask<T>;
  static size_t size();
  basic_simd(T = T());
  template <class Flag> basic_simd(const T*, Flag);
  template <class Flag> void copy_from(const T*, Flag);
  template <class Flag> void copy_to(T*, Flag) const;
  T operator[](size_t) const;
  basic_simd operator-() const;
#define KERNLINT_SIMD_OPERATOR(op)                                                                 \
  basic_simd& operator op##=(const basic_simd&);                                                   \
  friend basic_simd operator op(const basic_simd& a, const basic_simd&) { return a; }
  KERNLINT_SIMD_OPERATOR(+) KERNLINT_SIMD_OPERATOR(-) KERNLINT_SIMD_OPERATOR(*) KERNLINT_SIMD_OPERATOR(/)
};
template <class T, class Abi = void> using simd = basic_simd<T, Abi>;
template <class T> using native_simd = basic_simd<T>;
template <class T, class Abi> T reduce(const basic_simd<T, Abi>&, ...);
} // namespace Experimental

} // namespace Kokkos
// clang-format on
