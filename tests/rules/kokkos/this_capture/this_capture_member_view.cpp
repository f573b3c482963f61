// KOKKOS_LAMBDA in a member function names a member view, so it captures the host pointer this.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: warning #20178-D: Implicit capture of
// 'this' in extended lambda expression; expected, not run: on a GPU the kernel dereferences a host
// pointer (cudaErrorIllegalAddress)
// See https://github.com/kokkos/kokkos/issues/695

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
class Tracers {
 public:
  explicit Tracers(int n) : age_("age", n) {}

  void advance(double dt) {
    Kokkos::parallel_for("advance", age_.extent(0), KOKKOS_LAMBDA(int p) {
      age_(p) += dt;  // warning: kokkos-this-capture
    });
  }

  double first_age() const {
    auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), age_);
    return host(0);
  }

 private:
  Kokkos::View<double*> age_;
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Tracers tracers(64);
  tracers.advance(0.5);
  std::printf("age = %g, expected 0.5\n", tracers.first_age());
  return tracers.first_age() == 0.5 ? 0 : 1;
}

// --- repaired
class Tracers {
 public:
  explicit Tracers(int n) : age_("age", n) {}

  void advance(double dt) {
    auto age = age_;
    Kokkos::parallel_for("advance", age_.extent(0), KOKKOS_LAMBDA(int p) {
      age(p) += dt;
    });
  }

  double first_age() const {
    auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), age_);
    return host(0);
  }

 private:
  Kokkos::View<double*> age_;
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Tracers tracers(64);
  tracers.advance(0.5);
  std::printf("age = %g, expected 0.5\n", tracers.first_age());
  return tracers.first_age() == 0.5 ? 0 : 1;
}
