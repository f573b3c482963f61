#include <Kokkos_Core.hpp>
#include <cstdio>

class Rod {
public:
  explicit Rod(int cells) : now("now", cells), next("next", cells) {}

  void step(double rate) {
    const Kokkos::RangePolicy<> interior(1, now.extent(0) - 1);
    Kokkos::parallel_for("step", interior, KOKKOS_LAMBDA(int i) {
      next(i) = now(i) + rate * (now(i - 1) - 2 * now(i) + now(i + 1));
    });
    Kokkos::deep_copy(now, next);
  }

  double heat() const {
    const auto cells = now;
    double total = 0;
    Kokkos::parallel_reduce(
        "heat", cells.extent(0), KOKKOS_LAMBDA(int i, double& sum) { sum += cells(i); }, total);
    return total;
  }

private:
  Kokkos::View<double*> now, next;
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  Rod rod(1000);
  for (int i = 0; i < 100; ++i)
    rod.step(0.25);
  std::printf("%g\n", rod.heat());
}
