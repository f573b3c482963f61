// Templated tags, a defaulted parameter, an inherited operator() and an array reduction all fit
// their policies.
// Ran on Kokkos 4.6.01 with OpenMP; also compiled for the Cuda backend with nvcc 13.0.
// Result: compiles without warnings, and passes its own check

// --- valid
#include <Kokkos_Core.hpp>
#include <cstdio>

template <int Newton> struct TagForce {};
struct TagClear {};

struct Base {
  Kokkos::View<double*> f;
  KOKKOS_INLINE_FUNCTION void operator()(TagClear, const int& i, double value = 0.0) const { f(i) = value; }
};

struct Pair : Base {
  using Base::operator();
  template <int Newton>
  KOKKOS_INLINE_FUNCTION void operator()(TagForce<Newton>, const int& i, double& energy) const {
    f(i) += Newton ? 2.0 : 1.0;
    energy += f(i);
  }
  template <int Newton>
  KOKKOS_INLINE_FUNCTION void operator()(TagForce<Newton>, const int& i) const {
    double unused = 0.0;
    this->template operator()<Newton>(TagForce<Newton>(), i, unused);
  }
  void compute(double& energy) {
    const int n = f.extent_int(0);
    Kokkos::parallel_for(Kokkos::RangePolicy<TagClear>(0, n), *this);
    Kokkos::parallel_for(Kokkos::RangePolicy<TagForce<0>>(0, n), *this);
    Kokkos::parallel_reduce(Kokkos::RangePolicy<TagForce<1>, Kokkos::Schedule<Kokkos::Static>>(0, n), *this, energy);
  }
};

struct Moments {
  using value_type = double[];
  unsigned value_count;
  Kokkos::View<double*> f;
  KOKKOS_INLINE_FUNCTION void operator()(int i, value_type sums) const {
    sums[0] += 1.0;
    sums[1] += f(i);
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Pair pair;
  pair.f = Kokkos::View<double*>("f", 10);
  double energy = 0.0, moments[2];
  pair.compute(energy);
  Kokkos::parallel_reduce("moments", 10, Moments{2, pair.f}, moments);
  std::printf("energy = %g, moments = %g %g\n", energy, moments[0], moments[1]);
  return energy == 30.0 && moments[1] == 30.0 ? 0 : 1;
}
