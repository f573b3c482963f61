// The reduction lambda takes its accumulator by value, so every contribution is lost.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: energy = 0, expected 300

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
template <class ViewType>
double kinetic_energy(const ViewType& velocity, double mass) {
  double energy = 0.0;
  Kokkos::parallel_reduce("kinetic_energy", velocity.extent(0),
      KOKKOS_LAMBDA(const int p, double partial) {  // error: kokkos-functor-signature
        for (int d = 0; d < 3; ++d) partial += 0.5 * mass * velocity(p, d) * velocity(p, d);
      },
      energy);
  return energy;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double* [3]> v("velocity", 100);
  Kokkos::deep_copy(v, 1.0);
  const double e = kinetic_energy(v, 2.0);
  std::printf("energy = %g, expected 300\n", e);
  return e == 300.0 ? 0 : 1;
}

// --- repaired
template <class ViewType>
double kinetic_energy(const ViewType& velocity, double mass) {
  double energy = 0.0;
  Kokkos::parallel_reduce("kinetic_energy", velocity.extent(0),
      KOKKOS_LAMBDA(const int p, double& partial) {
        for (int d = 0; d < 3; ++d) partial += 0.5 * mass * velocity(p, d) * velocity(p, d);
      },
      energy);
  return energy;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double* [3]> v("velocity", 100);
  Kokkos::deep_copy(v, 1.0);
  const double e = kinetic_energy(v, 2.0);
  std::printf("energy = %g, expected 300\n", e);
  return e == 300.0 ? 0 : 1;
}
