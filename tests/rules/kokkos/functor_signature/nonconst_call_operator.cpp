// operator() is not const, and Kokkos calls the functor through a const object.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: 15 lines of compiler output: Kokkos_OpenMP_Parallel_For.hpp:64:14: error: no
// match for call to '(const Axpy) (const Kokkos::Impl::ParallelFor<Axpy,
// Kokkos::RangePolicy<Kokkos::OpenMP>, Kokkos::OpenMP>::Member&)'

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty [no kernel]
struct Axpy {
  Kokkos::View<double*> x, y;
  double a;
  KOKKOS_INLINE_FUNCTION void operator()(int i) { y(i) += a * x(i); }  // error: kokkos-functor-signature
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*> x("x", 32), y("y", 32);
  Kokkos::deep_copy(x, 1.0);
  Kokkos::parallel_for("axpy", 32, Axpy{x, y, 4.0});
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), y);
  std::printf("y(0) = %g, expected 4\n", host(0));
  return host(0) == 4.0 ? 0 : 1;
}

// --- repaired
struct Axpy {
  Kokkos::View<double*> x, y;
  double a;
  KOKKOS_INLINE_FUNCTION void operator()(int i) const { y(i) += a * x(i); }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*> x("x", 32), y("y", 32);
  Kokkos::deep_copy(x, 1.0);
  Kokkos::parallel_for("axpy", 32, Axpy{x, y, 4.0});
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), y);
  std::printf("y(0) = %g, expected 4\n", host(0));
  return host(0) == 4.0 ? 0 : 1;
}
