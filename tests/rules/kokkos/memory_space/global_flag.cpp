// Debugging code reads device views on the host, under global flags.
#include <Kokkos_Core.hpp>
#include <cstdio>

bool print_on_cpu = false;
bool is_quiet = true;
bool is_asked_for = false;

void read_options(int count) { is_asked_for = count > 1; }

void report(int step) {
  Kokkos::View<int*> a("a", 8), b("b", 8), c("c", 8), d("d", 8);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { a(i) = i; });
  if (print_on_cpu && step > 0)  // assumed: global-flag-stays
    std::printf("%d\n", a(0));
  if (!is_quiet)  // assumed: global-flag-stays
    std::printf("%d\n", b(0));
  if (is_quiet)
    std::printf("%d\n", c(0));  // warning: kokkos-memory-space
  if (is_asked_for)
    std::printf("%d\n", d(0));  // warning: kokkos-memory-space
}
