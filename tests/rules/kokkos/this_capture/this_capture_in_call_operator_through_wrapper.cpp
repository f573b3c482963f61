// A lambda in a host operator() captures this and goes through a loop wrapper; found if the method
// has another name.
// Model-labelled.

// --- faulty
#include <Kokkos_Core.hpp>
template <typename F> void par_for(int n, F f) {
  Kokkos::parallel_for("a", n, KOKKOS_LAMBDA(const int& i) { f(i); });
}
struct Laplacian {
  double m;
  void operator()(Kokkos::View<double*> u, int n) {
    const double m_ = m;
    par_for(n, KOKKOS_LAMBDA(int i) { u(i) = m; });  // warning: kokkos-this-capture
  }
};

// --- repaired
#include <Kokkos_Core.hpp>
template <typename F> void par_for(int n, F f) {
  Kokkos::parallel_for("a", n, KOKKOS_LAMBDA(const int& i) { f(i); });
}
struct Laplacian {
  double m;
  void operator()(Kokkos::View<double*> u, int n) {
    const double m_ = m;
    par_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_; });
  }
};
