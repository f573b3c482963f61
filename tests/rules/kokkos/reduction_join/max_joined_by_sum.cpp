// The body keeps a maximum, but a plain scalar result makes Kokkos add the per-thread maxima.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: norm = 2, expected 0.5

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
struct Residual {
  Kokkos::View<double*> now, before;

  double infinity_norm() const {
    auto a = now;
    auto b = before;
    double norm = 0.0;
    Kokkos::parallel_reduce("infinity_norm", a.extent(0),
        KOKKOS_LAMBDA(int i, double& worst) {
          worst = Kokkos::max(worst, Kokkos::abs(a(i) - b(i)));  // error: kokkos-reduction-join
        },
        norm);
    return norm;
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Residual r{Kokkos::View<double*>("now", 1000), Kokkos::View<double*>("before", 1000)};
  Kokkos::deep_copy(r.now, 0.5);
  const double norm = r.infinity_norm();
  std::printf("norm = %g, expected 0.5\n", norm);
  return norm == 0.5 ? 0 : 1;
}

// --- repaired
struct Residual {
  Kokkos::View<double*> now, before;

  double infinity_norm() const {
    auto a = now;
    auto b = before;
    double norm = 0.0;
    Kokkos::parallel_reduce("infinity_norm", a.extent(0),
        KOKKOS_LAMBDA(int i, double& worst) {
          worst = Kokkos::max(worst, Kokkos::abs(a(i) - b(i)));
        },
        Kokkos::Max<double>(norm));
    return norm;
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Residual r{Kokkos::View<double*>("now", 1000), Kokkos::View<double*>("before", 1000)};
  Kokkos::deep_copy(r.now, 0.5);
  const double norm = r.infinity_norm();
  std::printf("norm = %g, expected 0.5\n", norm);
  return norm == 0.5 ? 0 : 1;
}
