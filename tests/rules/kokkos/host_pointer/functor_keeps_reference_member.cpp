// A functor holds a reference to a host object, and reads views through it on the device.
// Model-labelled.
// After https://github.com/kokkos/kokkos/issues/1911

// --- faulty
#include <Kokkos_Core.hpp>

struct Tables {
  Kokkos::View<const double*> gain;
};

struct Amplify {
  const Tables& tables;
  Kokkos::View<double*> signal;
  Amplify(const Tables& t, Kokkos::View<double*> s) : tables(t), signal(s) {}
  KOKKOS_INLINE_FUNCTION void operator()(int i) const { signal(i) *= tables.gain(i); }  // warning: kokkos-host-pointer
};

void amplify(Kokkos::View<double*> signal, Kokkos::View<double*> gain) {
  Tables tables{gain};
  Kokkos::parallel_for("amplify", signal.extent(0), Amplify(tables, signal));
}

// --- repaired
#include <Kokkos_Core.hpp>

struct Tables {
  Kokkos::View<const double*> gain;
};

struct Amplify {
  Tables tables;
  Kokkos::View<double*> signal;
  Amplify(const Tables& t, Kokkos::View<double*> s) : tables(t), signal(s) {}
  KOKKOS_INLINE_FUNCTION void operator()(int i) const { signal(i) *= tables.gain(i); }
};

void amplify(Kokkos::View<double*> signal, Kokkos::View<double*> gain) {
  Tables tables{gain};
  Kokkos::parallel_for("amplify", signal.extent(0), Amplify(tables, signal));
}
