// The tagged operator() takes a second index that a one-dimensional RangePolicy never passes.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: 14 lines of compiler output: Kokkos_OpenMP_Parallel_For.hpp:66:14: error: no
// match for call to '(const Workload<Kokkos::OpenMP>)
// (Kokkos::Impl::ParallelFor<Workload<Kokkos::OpenMP>, Kokkos::RangePolicy<Kokkos::OpenMP,
// Workload<Ko ...
// See https://github.com/kokkos/pykokkos/issues/178

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty [no kernel]
template <class ExecSpace>
struct Workload {
  struct FillTag {};
  Kokkos::View<long*, ExecSpace> out;
  int size;

  KOKKOS_FUNCTION void operator()(const FillTag&, int i, int shift) const {  // error: kokkos-functor-signature
    out(i) = size + shift;
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  using Space = Kokkos::DefaultExecutionSpace;
  using Functor = Workload<Space>;
  Functor work{Kokkos::View<long*, Space>("out", 4), 900};
  Kokkos::parallel_for("fill", Kokkos::RangePolicy<Space, Functor::FillTag>(0, 4), work);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), work.out);
  std::printf("out(3) = %ld, expected 900\n", host(3));
  return host(3) == 900 ? 0 : 1;
}

// --- repaired
template <class ExecSpace>
struct Workload {
  struct FillTag {};
  Kokkos::View<long*, ExecSpace> out;
  int size;
  int shift = 0;

  KOKKOS_FUNCTION void operator()(const FillTag&, int i) const {
    out(i) = size + shift;
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  using Space = Kokkos::DefaultExecutionSpace;
  using Functor = Workload<Space>;
  Functor work{Kokkos::View<long*, Space>("out", 4), 900};
  Kokkos::parallel_for("fill", Kokkos::RangePolicy<Space, Functor::FillTag>(0, 4), work);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), work.out);
  std::printf("out(3) = %ld, expected 900\n", host(3));
  return host(3) == 900 ? 0 : 1;
}
