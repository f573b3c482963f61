// The views were copied to locals, but a call to a non-static member function still captures this.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: warning #20178-D: Implicit capture of
// 'this' in extended lambda expression; expected, not run: on a GPU the member function reads gamma
// through a host pointer
// See https://github.com/sandialabs/Albany/issues/853

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
template <class Scalar>
struct IdealGas {
  Scalar gamma;
  Kokkos::View<Scalar*> energy, pressure;

  KOKKOS_INLINE_FUNCTION Scalar eos(Scalar e) const { return (gamma - 1) * e; }

  void update_pressure() const {
    const auto e = energy;
    const auto p = pressure;
    Kokkos::parallel_for("eos", e.extent(0), KOKKOS_LAMBDA(int c) {
      p(c) = eos(e(c));  // warning: kokkos-this-capture
    });
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  IdealGas<double> gas{1.5, Kokkos::View<double*>("e", 20), Kokkos::View<double*>("p", 20)};
  Kokkos::deep_copy(gas.energy, 8.0);
  gas.update_pressure();
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), gas.pressure);
  std::printf("p = %g, expected 4\n", host(19));
  return host(19) == 4.0 ? 0 : 1;
}

// --- repaired
template <class Scalar>
struct IdealGas {
  Scalar gamma;
  Kokkos::View<Scalar*> energy, pressure;

  KOKKOS_INLINE_FUNCTION Scalar eos(Scalar e) const { return (gamma - 1) * e; }

  void update_pressure() const {
    const auto e = energy;
    const auto p = pressure;
    Kokkos::parallel_for("eos", e.extent(0), KOKKOS_CLASS_LAMBDA(int c) {
      p(c) = eos(e(c));
    });
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  IdealGas<double> gas{1.5, Kokkos::View<double*>("e", 20), Kokkos::View<double*>("p", 20)};
  Kokkos::deep_copy(gas.energy, 8.0);
  gas.update_pressure();
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), gas.pressure);
  std::printf("p = %g, expected 4\n", host(19));
  return host(19) == 4.0 ? 0 : 1;
}
