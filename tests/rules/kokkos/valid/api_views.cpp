// Views, their subviews and their mirrors have the types that they have in Kokkos.
// Compiled with `scripts/check-models`, not run.
#include <Kokkos_Core.hpp>

using Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::LayoutStride;

// --- the layout of a subview [no kernel]
using All = Kokkos::ALL_t;
using Range = Kokkos::pair<int, int>;

template <class Layout, class... Slices>
using Cut = typename Kokkos::Subview<Kokkos::View<int****, Layout>, Slices...>::array_layout;

static_assert(std::is_same_v<Cut<LayoutLeft, All, All, Range, int>, LayoutLeft>);
static_assert(std::is_same_v<Cut<LayoutLeft, Range, All, All, int>, LayoutLeft>);
static_assert(std::is_same_v<Cut<LayoutLeft, Range, int, int, Range>, LayoutLeft>);
static_assert(std::is_same_v<Cut<LayoutLeft, All, Range, All, int>, LayoutStride>);
static_assert(std::is_same_v<Cut<LayoutLeft, int, All, int, int>, LayoutStride>);
static_assert(std::is_same_v<Cut<LayoutRight, int, Range, All, All>, LayoutRight>);
static_assert(std::is_same_v<Cut<LayoutRight, Range, int, int, Range>, LayoutRight>);
static_assert(std::is_same_v<Cut<LayoutRight, int, All, All, Range>, LayoutStride>);
static_assert(std::is_same_v<Cut<LayoutRight, All, int, int, int>, LayoutStride>);
static_assert(std::is_same_v<Cut<LayoutRight, int, int, int, int>, LayoutRight>);
static_assert(std::is_same_v<Cut<LayoutStride, All, All, All, All>, LayoutStride>);

// --- overloads on the rank and the value type
int kind(Kokkos::View<const double*>);
int kind(Kokkos::View<const double**>);
int kind(Kokkos::View<const int*>);

void label(Kokkos::View<double**> matrix, Kokkos::View<int*> out) {
  const int sum = kind(matrix) + kind(out);
  Kokkos::parallel_for(out.extent(0), KOKKOS_LAMBDA(int i) { out(i) = sum; });
}

// --- the mirror of a class that derives from a view
struct Field : Kokkos::View<double*> {
  using View::View;
};

double first(const Field& field) {
  Kokkos::parallel_for(field.extent(0), KOKKOS_LAMBDA(int i) { field(i) = i; });
  static_assert(std::is_same_v<Field::host_mirror_space::memory_space, Kokkos::HostSpace>);
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field)(0);
}

// --- an mdspan over the data of a view
void clear(Kokkos::View<double*> flat, int rows) {
  Kokkos::mdspan<double, Kokkos::extents<int, Kokkos::dynamic_extent, 3>> points(flat.data(), rows);
  static_assert(decltype(points)::static_extent(1) == 3 && decltype(points)::rank_dynamic() == 1);
  Kokkos::parallel_for(points.extent(0), KOKKOS_LAMBDA(int i) {
    Kokkos::submdspan(points, i, Kokkos::full_extent)(0) = 0;
  });
}

// --- code for the host, without its own parentheses
KOKKOS_FUNCTION int side() {
  int found = 0;
  KOKKOS_IF_ON_HOST(found = 1;)
  KOKKOS_IF_ON_DEVICE((int a = 1, b = 1; found = a + b;))
  return found;
}

void mark(Kokkos::View<int*> out) {
  Kokkos::parallel_for(out.extent(0), KOKKOS_LAMBDA(int i) { out(i) = side(); });
}

// --- a constant that depends on the side
KOKKOS_FUNCTION constexpr int block_size() {
  KOKKOS_IF_ON_HOST((return 4;))
  KOKKOS_IF_ON_DEVICE((return 2;))
}

void mark(Kokkos::View<int*> out) {
  Kokkos::parallel_for(out.extent(0), KOKKOS_LAMBDA(int i) {
    const Kokkos::Array<int, block_size()> block{};
    out(i) = block[0];
  });
}

// --- brackets for a run-time extent
int width(Kokkos::View<const int* [3]>);
int width(Kokkos::View<const int* [4]>);

void number(int n) {
  Kokkos::View<int[][3]> corners("corners", n);
  static_assert(decltype(corners)::rank_dynamic() == 1 && decltype(corners)::static_extent(1) == 3);
  const int last = width(corners) - 1;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { corners(i, last) = i; });
}
