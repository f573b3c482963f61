// A kernel on the default execution space indexes a captured std::vector.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: warning #20011-D: calling a __host__
// function from a __host__ __device__ function is not allowed; expected, not run: std::vector's
// members and storage are host-only
// See https://github.com/kokkos/kokkos/issues/6285

#include <Kokkos_Core.hpp>
#include <cstdio>
#include <vector>

// --- faulty
Kokkos::View<float*> upload_scaled(const std::vector<float>& samples, float gain) {
  Kokkos::View<float*> signal("signal", samples.size());
  Kokkos::parallel_for("scale", samples.size(), KOKKOS_LAMBDA(int i) {
    signal(i) = gain * samples[i];  // warning: kokkos-host-call
  });
  return signal;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  auto signal = upload_scaled(std::vector<float>(40, 1.5f), 2.0f);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), signal);
  std::printf("signal = %g, expected 3\n", host(39));
  return host(39) == 3.0f ? 0 : 1;
}

// --- repaired
Kokkos::View<float*> upload_scaled(const std::vector<float>& samples, float gain) {
  Kokkos::View<float*> signal("signal", samples.size());
  Kokkos::View<const float*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged> raw(samples.data(), samples.size());
  Kokkos::deep_copy(signal, raw);
  Kokkos::parallel_for("scale", samples.size(), KOKKOS_LAMBDA(int i) {
    signal(i) *= gain;
  });
  return signal;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  auto signal = upload_scaled(std::vector<float>(40, 1.5f), 2.0f);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), signal);
  std::printf("signal = %g, expected 3\n", host(39));
  return host(39) == 3.0f ? 0 : 1;
}
