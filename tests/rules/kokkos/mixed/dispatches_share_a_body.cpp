// Each dispatch of a functor is checked with its own range and views.
#include <Kokkos_Core.hpp>

struct Copy {
  Kokkos::View<double*> to, from;
  int shift;
  KOKKOS_FUNCTION void operator()(int i) const {
    to(i) = from(i + shift);  // error: kokkos-view-race
  }
};

struct Fill {
  Kokkos::View<double*> x;
  KOKKOS_FUNCTION void operator()(int i) const {
    x(i) = 1;  // error: kokkos-view-index: `small(50)`
  }
};

void run() {
  Kokkos::View<double*> large("large", 101), small("small", 50);
  Kokkos::parallel_for(50, Copy{small, large, 1});
  Kokkos::parallel_for(100, Copy{large, large, 0});
  Kokkos::parallel_for(100, Copy{large, large, 1});

  Kokkos::parallel_for(100, Fill{large});
  Kokkos::parallel_for(100, Fill{small});
}

// A kernel on the host changes what it captures by reference, each time that it runs.
void count_then_fill(Kokkos::View<double*> x) {
  int length = 200;
  const auto shorten = [&](int) { length = 10; };
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 1), shorten);
  length = 200;
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 1), shorten);
  Kokkos::View<double*> y("y", 10);
  Kokkos::parallel_for(length, KOKKOS_LAMBDA(int i) { y(i) = 0; });
}
