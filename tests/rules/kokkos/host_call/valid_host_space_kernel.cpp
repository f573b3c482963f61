// A kernel pinned to the host execution space may capture by reference, use this, std::vector and
// plain functions.
// Ran on Kokkos 4.6.01 with OpenMP; also compiled for the Cuda backend with nvcc 13.0.
// Result: compiles without warnings, and passes its own check

// --- valid
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <vector>

static double twice(double x) { return 2.0 * x; }

struct Reader {
  std::vector<double> file_data = std::vector<double>(20, 1.5);
  Kokkos::View<double*> field{"field", 20};

  void load() {
    auto staging = Kokkos::create_mirror_view(field);
    using HostRange = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;
    Kokkos::parallel_for("stage", HostRange(0, 20), [&](int i) { staging(i) = twice(file_data[i]); });
    Kokkos::deep_copy(field, staging);
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Reader reader;
  reader.load();
  double last = 0.0;
  Kokkos::deep_copy(last, Kokkos::subview(reader.field, 19));
  std::printf("last = %g\n", last);
  return last == 3.0 ? 0 : 1;
}
