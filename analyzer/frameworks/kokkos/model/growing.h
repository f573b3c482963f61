// Containers that grow: `DynamicView`, `ErrorReporter`, and the `vector` of Kokkos 4.
#pragma once

// clang-format off
namespace Kokkos {

namespace Experimental {
template <class Data, class... Properties> struct DynamicView : ViewTraits<Data, Properties...> {
  KERNLINT_VIEW_LIKE(DynamicView)
  using uniform_type = DynamicView;
  void resize_serial(size_t);
  size_t allocation_extent() const, chunk_size() const, chunk_max() const;
};

template <class Report, class Space = Cuda> struct ErrorReporter {
  using report_type = Report;
  using device_type = typename Space::device_type;
  using execution_space = typename Space::execution_space;
  ErrorReporter(int);
  ErrorReporter(const std::string&, int);
  bool add_report(int, Report) const, full() const;
  int capacity() const, num_reports() const, num_report_attempts() const, getCapacity() const,
      getNumReports() const, getNumReportAttempts() const;
  std::pair<std::vector<int>, std::vector<Report>> get_reports() const;
  template <class Reporters, class Reports> void getReports(Reporters&, Reports&);
  void clear(), resize(size_t);
};
} // namespace Experimental
KERNLINT_INSTANCE_OF(is_dynamic_view, Experimental::DynamicView)

template <class T, class Space = void> struct vector : DualView<T*, LayoutLeft, Space> {
  using value_type = T;
  using size_type = size_t;
  using iterator = T*;
  using const_iterator = const T*;
  vector();
  vector(int, T = T());
  T &operator()(int) const, &operator[](int) const, &front() const, &back() const;
  T *data() const, *begin() const, *end() const;
  template <class... Values> T* insert(T*, Values...);
  size_t max_size() const, lower_bound(size_t, size_t, const T&) const;
  T* find(T) const;
  bool empty() const, is_sorted();
  void resize(size_t, const T& = T()), assign(size_t, const T&), reserve(size_t), push_back(T), pop_back(), clear(),
      device_to_host(), host_to_device() const, on_host(), on_device(), set_overallocation(float);
};

} // namespace Kokkos
// clang-format on
