// Host code calls the instance of a lookup that picks the device side of a DualView.
// Model-labelled.
// After
// https://github.com/IAS-Astrophysics/athenak/commit/de17185f4efb6bb0c03b3019f9248a4c48465bdc

// --- faulty [no kernel]
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

enum class Where { host, device };

class Curve {
  Kokkos::DualView<double*> knots;
  double start, step;

  template <Where W> KOKKOS_INLINE_FUNCTION auto side() const {
    if constexpr (W == Where::host) return knots.view_host();
    else return knots.view_device();
  }

 public:
  explicit Curve(const char* path);
  template <Where W> KOKKOS_INLINE_FUNCTION double at(double x) const {
    if (x < start) return 0.0;
    return side<W>()(int((x - start) / step));
  }
};

template <class Table> double threshold(const char* path, double peak, bool relative) {
  Table table(path);
  double limit = 1e-3;
  if (relative) limit *= table.template at<Where::device>(peak);  // warning: kokkos-memory-space
  return limit;
}

double curve_threshold(const char* path, double peak, bool relative) {
  return threshold<Curve>(path, peak, relative);
}

// --- repaired [no kernel]
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

enum class Where { host, device };

class Curve {
  Kokkos::DualView<double*> knots;
  double start, step;

  template <Where W> KOKKOS_INLINE_FUNCTION auto side() const {
    if constexpr (W == Where::host) return knots.view_host();
    else return knots.view_device();
  }

 public:
  explicit Curve(const char* path);
  template <Where W> KOKKOS_INLINE_FUNCTION double at(double x) const {
    if (x < start) return 0.0;
    return side<W>()(int((x - start) / step));
  }
};

template <class Table> double threshold(const char* path, double peak, bool relative) {
  Table table(path);
  double limit = 1e-3;
  if (relative) limit *= table.template at<Where::host>(peak);
  return limit;
}

double curve_threshold(const char* path, double peak, bool relative) {
  return threshold<Curve>(path, peak, relative);
}
