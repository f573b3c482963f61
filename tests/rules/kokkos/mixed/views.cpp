#include <Kokkos_Core.hpp>

using View = Kokkos::View<double*>;

void extents(int n) {
  Kokkos::View<double* [3]> a("a", n), b("b", n, 3);
  Kokkos::View<double**> c("c", Kokkos::LayoutRight(n, n)), d;
  Kokkos::View<double**> e("e", n);  // error: kokkos-view-extents
  Kokkos::View<double* [3]> f("f", n, 4);  // error: kokkos-view-extents
}

void copies(int n, int m, Kokkos::View<const double*> constant) {
  View a("a", n), other("other", m), longer("longer", n + 1), grown("grown", n + 1);
  Kokkos::View<float*> narrow("narrow", n);
  Kokkos::View<float*, Kokkos::HostSpace> host("host", n);
  Kokkos::View<double**> grid("grid", n, n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(i) = i; });
  Kokkos::deep_copy(a, 0.0);
  Kokkos::deep_copy(a, other);
  Kokkos::deep_copy(narrow, a);
  Kokkos::deep_copy(a, Kokkos::subview(longer, Kokkos::make_pair(1, n + 1)));
  Kokkos::resize(grown, n);
  Kokkos::deep_copy(a, grown);
  Kokkos::deep_copy(a, longer);  // error: kokkos-deep-copy-mismatch: n + 1
  Kokkos::deep_copy(a, grid);  // error: kokkos-deep-copy-mismatch
  Kokkos::deep_copy(constant, a);  // error: kokkos-deep-copy-mismatch
  Kokkos::deep_copy(host, a);  // warning: kokkos-deep-copy-mismatch
}

int main(int argc, char** argv) {
  Kokkos::initialize(argc, argv);
  { View inner("inner", 8); }
  View empty, released("released", 8);
  View kept("kept", 8);  // error: kokkos-view-lifetime: `kept`
  released = View();
  Kokkos::finalize();
}

template <class V>
struct Holder {
  V v;
  Holder(size_t n, size_t m = KOKKOS_IMPL_CTOR_DEFAULT_ARG) : v("forwarded", n, m) {
    const size_t rank = v.rank_dynamic;
    if (rank == 2) v = V("two", n, n);
    V later("later");
    Kokkos::resize(later, n);
  }
};
void hold() { Holder<View> holder(3); }

template <class Space>
struct List {
  Kokkos::View<int*, Space> counts;
  KOKKOS_FUNCTION void operator()(int i) const { counts(i) = 0; }
  void clear() { Kokkos::parallel_for(counts.extent(0), *this); }
};
template struct List<Kokkos::HostSpace>;
