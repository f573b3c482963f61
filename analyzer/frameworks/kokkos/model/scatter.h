// Scatter views, into which many iterations may add at one index.
#pragma once

// clang-format off
namespace Kokkos {

namespace Experimental {
struct ScatterSum {}; struct ScatterProd {}; struct ScatterMin {}; struct ScatterMax {};
struct ScatterDuplicated {}; struct ScatterNonDuplicated {};
struct ScatterAtomic {}; struct ScatterNonAtomic {};
} // namespace Experimental

namespace Impl::Experimental {
/// Threads of the host each get a copy of the data. A GPU has one copy, and updates it atomically.
template <class Space> struct DefaultDuplication {
  using type = std::conditional_t<std::is_same_v<Space, OpenMP> || std::is_same_v<Space, Threads>,
                                  Kokkos::Experimental::ScatterDuplicated, Kokkos::Experimental::ScatterNonDuplicated>;
};
template <class Space, class Duplication> struct DefaultContribution {
  using type = std::conditional_t<std::is_same_v<Space, Serial> ||
                                      std::is_same_v<Duplication, Kokkos::Experimental::ScatterDuplicated>,
                                  Kokkos::Experimental::ScatterNonAtomic, Kokkos::Experimental::ScatterAtomic>;
};
} // namespace Impl::Experimental

namespace Experimental {
template <class T> struct ScatterValue {
  void operator+=(T) const, operator-=(T) const, operator*=(T) const, operator/=(T) const,
      operator++() const, operator++(int) const, operator--() const, operator--(int) const, update(T) const;
  T& reference() const;
};
template <class Data, class Op, class Space, class Layout, class Duplication, class Contribution, class Override = Contribution>
struct ScatterAccess {
  using original_value_type = typename Model::Data<Data>::value;
  using value_type = ScatterValue<original_value_type>;
  template <class... Indices> value_type operator()(Indices...) const;
  template <class Index> value_type operator[](Index) const;
};
template <class Data, class Layout = LayoutLeft, class Space = Cuda, class Op = ScatterSum,
          class Duplication = typename Kokkos::Impl::Experimental::DefaultDuplication<typename Space::execution_space>::type,
          class Contribution =
              typename Kokkos::Impl::Experimental::DefaultContribution<typename Space::execution_space, Duplication>::type>
struct ScatterView {
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using original_view_type = View<Data, Layout, device_type>;
  using original_value_type = typename original_view_type::value_type;
  using original_reference_type = original_value_type&;
  ScatterView();
  template <class... P> ScatterView(const View<P...>&);
  template <class... P> ScatterView(const execution_space&, const View<P...>&);
  template <class... P> ScatterView(const ScatterView<P...>&);
  template <class... Extents> ScatterView(const std::string&, Extents...);
  template <class... P, class... Extents> ScatterView(const Model::Allocation<P...>&, Extents...);
  template <class Override = Contribution>
  ScatterAccess<Data, Op, Space, Layout, Duplication, Contribution, Override> access() const;
  original_view_type subview() const;
  template <class... Arguments> void contribute_into(const Arguments&...) const;
  template <class... Arguments> void reset_except(const Arguments&...);
  void reset(...), resize(...), realloc(...);
  bool is_allocated() const;
};
KERNLINT_INSTANCE_OF(is_scatter_view, ScatterView)

template <class... Options, class... P>
ScatterView<typename View<P...>::data_type, typename View<P...>::array_layout, typename View<P...>::device_type, Options...>
create_scatter_view(const View<P...>&);
template <class Op, class... P>
auto create_scatter_view(Op, const View<P...>& view) -> decltype(create_scatter_view<Op>(view));
template <class Op, class Duplication, class Contribution, class... P>
auto create_scatter_view(Op, Duplication, Contribution, const View<P...>& view)
    -> decltype(create_scatter_view<Op, Duplication, Contribution>(view));
template <class... Arguments> void contribute(const Arguments&...);
} // namespace Experimental

} // namespace Kokkos
// clang-format on
