// Dual, dynamic-rank and offset views.
#pragma once

// clang-format off
namespace Kokkos {

template <class Data, class... Properties> struct DualView : ViewTraits<Data, Properties...> {
  using traits = ViewTraits<Data, Properties...>;
  using t_dev = View<Data, Properties...>;
  using t_host = View<Data, typename traits::array_layout, typename traits::MirrorDevice>;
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
  template <class... Extents> DualView(const std::string&, Extents...);
  template <class... P, class... Extents> DualView(const Model::Allocation<P...>&, Extents...);
  template <class... P, class... Slices> DualView(const DualView<P...>&, Slices...);
  DualView(const t_dev&, const t_host&);
  const t_dev& view_device() const;
  const t_host& view_host() const;
  template <class Space> In<Space> view() const;
  template <class Space> void sync(...);
  template <class Space> void modify();
  template <class Space> bool need_sync() const;
  void sync_host(...), sync_device(...), modify_host(), modify_device(), clear_sync_state(),
      resize(...), realloc(...);
  bool need_sync_host() const, need_sync_device() const;
  KERNLINT_EXTENTS
};
KERNLINT_INSTANCE_OF(is_dual_view, DualView)
template <class... P, class... Slices, class V = Subview<View<P...>, Slices...>>
DualView<typename V::data_type, typename V::array_layout, typename V::device_type>
subview(const DualView<P...>&, Slices...);

#define KERNLINT_VIEW_LIKE(Name)                                                                   \
  using traits = ViewTraits<Data, Properties...>;                                                  \
  template <class Space>                                                                           \
  using In = Name<typename traits::non_const_data_type, typename traits::array_layout, Space>;     \
  using HostMirror = In<typename traits::MirrorDevice>;                                            \
  using host_mirror_type = HostMirror;                                                             \
  using const_type = Name<typename traits::const_data_type, Properties...>;                        \
  using non_const_type = Name<typename traits::non_const_data_type, Properties...>;                \
  using type = Name;                                                                               \
  using array_type = Name;                                                                         \
  using pointer_type = typename traits::value_type*;                                               \
  using reference_type = typename traits::value_type&;                                             \
  Name();                                                                                          \
  template <class First, class... Rest> explicit Name(const First&, Rest...);                      \
  template <class... P> Name(const Name<P...>&);                                                   \
  template <class... P> Name(const View<P...>&);                                                   \
  template <class... P> bool operator==(const Name<P...>&) const;                                  \
  template <class... P> bool operator!=(const Name<P...>&) const;                                  \
  typename traits::array_layout layout() const;                                                    \
  template <class... Indices> reference_type operator()(Indices...) const;                         \
  template <class... Indices> reference_type access(Indices...) const;                             \
  template <class Index> reference_type operator[](Index) const;                                   \
  typename traits::value_type* data() const;                                                       \
  KERNLINT_EXTENTS

template <class Data, class... Properties> struct DynRankView : ViewTraits<Data, Properties...> {
  KERNLINT_VIEW_LIKE(DynRankView)
  using view_type = View<typename traits::value_type*******, Properties...>;
  unsigned rank() const;
  view_type& DownCast() const;
  const view_type& ConstDownCast() const;
  void assign_data(pointer_type);
  static size_t shmem_size(...), required_allocation_size(...);
};
KERNLINT_INSTANCE_OF(is_dyn_rank_view, DynRankView)
template <class... P> unsigned rank(const DynRankView<P...>&);
namespace Model {
template <class V>
using StridedDynRankView = DynRankView<typename V::value_type, LayoutStride, typename V::device_type, typename V::memory_traits>;
} // namespace Model
template <class... P, class... Slices> Model::StridedDynRankView<DynRankView<P...>> subview(const DynRankView<P...>&, Slices...);
template <class... P, class... Slices> Model::StridedDynRankView<DynRankView<P...>> subdynrankview(const DynRankView<P...>&, Slices...);

namespace Experimental {

template <class Data, class... Properties> struct OffsetView : ViewTraits<Data, Properties...> {
  KERNLINT_VIEW_LIKE(OffsetView)
  using Bounds = std::initializer_list<int64_t>;
  using begins_type = Array<int64_t, Model::Data<Data>::rank>;
  using view_type = View<Data, Properties...>;
  template <class First>
  OffsetView(const First&, Bounds, Bounds = {}, Bounds = {}, Bounds = {}, Bounds = {}, Bounds = {}, Bounds = {}, Bounds = {});
  template <class First> OffsetView(const First&, const typename traits::array_layout&, Bounds);
  begins_type begins() const;
  int64_t begin(size_t) const, end(size_t) const;
  view_type view() const;
};
KERNLINT_INSTANCE_OF(is_offset_view, OffsetView)
template <class... P, class... Q> bool operator==(const OffsetView<P...>&, const View<Q...>&);
template <class... P, class... Q> bool operator==(const View<P...>&, const OffsetView<Q...>&);
using index_list_type = std::initializer_list<int64_t>;

} // namespace Experimental
template <class... P, class... Slices, class V = Subview<View<P...>, Slices...>>
Experimental::OffsetView<typename V::data_type, typename V::array_layout, typename V::device_type>
subview(const Experimental::OffsetView<P...>&, Slices...);
namespace Experimental {
using Kokkos::subview;
} // namespace Experimental

} // namespace Kokkos
// clang-format on
