// Ranges whose start and end are both variables. Model-labelled.
#include <Kokkos_Core.hpp>

using Line = Kokkos::View<double*>;
using Plane = Kokkos::View<double**>;
using Box = Kokkos::View<double***>;

// --- a range from one argument to another
void smooth(Line u, int is, int ie) {
  Kokkos::parallel_for("smooth", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) {
    u(i) = 0.5 * (u(i - 1) + u(i + 1));  // error: kokkos-view-race
  });
}

// --- the end is declared before the start
void total(Line u, Line sum, int ie, int is) {
  Kokkos::parallel_for("total", Kokkos::RangePolicy<>(is, ie + 1), KOKKOS_LAMBDA(int i) {
    sum(0) += u(i);  // error: kokkos-view-race
  });
}

// --- the bounds are members of a struct
struct Indices { int is, ie; };
void smooth(Line u, const Indices& mesh) {
  Kokkos::parallel_for("smooth", Kokkos::RangePolicy<>(mesh.is, mesh.ie + 1), KOKKOS_LAMBDA(int i) {
    u(i) = 0.5 * (u(i - 1) + u(i + 1));  // error: kokkos-view-race
  });
}

// --- two dimensions
void relax(Plane u, int js, int je, int is, int ie) {
  Kokkos::parallel_for("relax", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({js, is}, {je + 1, ie + 1}),
                       KOKKOS_LAMBDA(int j, int i) {
    u(j, i) = 0.5 * (u(j - 1, i) + u(j + 1, i));  // error: kokkos-view-race
  });
}

// --- three dimensions, summed over one
void project(Box u, Plane sum, int ks, int ke, int js, int je, int is, int ie) {
  Kokkos::parallel_for("project", Kokkos::MDRangePolicy<Kokkos::Rank<3>>({ks, js, is}, {ke, je, ie}),
                       KOKKOS_LAMBDA(int k, int j, int i) {
    sum(j, i) += u(k, j, i);  // error: kokkos-view-race
  });
}

// --- the results go to a second view
void relax(Plane u, Plane next, int js, int je, int is, int ie) {
  Kokkos::parallel_for("relax", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({js, is}, {je + 1, ie + 1}),
                       KOKKOS_LAMBDA(int j, int i) {
    next(j, i) = 0.5 * (u(j - 1, i) + u(j + 1, i));
  });
}

// --- ghost cells are filled from outside the range
void fill(Plane u, int js, int je, int is, int ie) {
  Kokkos::parallel_for("fill", Kokkos::RangePolicy<>(js, je + 1), KOKKOS_LAMBDA(int j) {
    u(j, is - 1) = u(j, ie);
    u(j, ie + 1) = u(j, is);
  });
}

// --- each iteration reads the element before the range
void shift(Line u, int is, int ie) {
  Kokkos::parallel_for("shift", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) {
    u(i) += u(is - 1);
  });
}

// --- the only caller passes the two ghost cells
void copy_from_left(Line u, int is, int ie) {
  Kokkos::parallel_for("ghosts", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) {
    u(i) = u(i - 2);  // assumed: callers-fix-range-length
  });
}
void fill_ghosts(Line u, int n) { copy_from_left(u, n, n + 2); }

// --- a caller passes a longer range
void copy_from_left(Line u, int is, int ie) {
  Kokkos::parallel_for("ghosts", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) {
    u(i) = u(i - 2);  // error: kokkos-view-race
  });
}
void fill_ghosts(Line u, int n) { copy_from_left(u, n, n + 8); }

// --- both bounds advance together [partly checked]
void sweep(Line u, int n) {
  for (int is = 1, ie = 2; is < n; is++, ie++)
    Kokkos::parallel_for("sweep", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) {
      u(i) += u(i - 1);
    });
}

// --- one flag chooses both bounds [partly checked]
void edge(Line u, int n, bool upper) {
  int is = upper ? n - 1 : 1;
  int ie = upper ? n : 2;
  Kokkos::parallel_for("edge", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) {
    u(i) = u(i - 1);
  });
}

// --- one iteration after a bound that is not known
struct Grid {
  int last() const;
};
void ghost(Line u, Plane v, Grid grid, const int* offsets, int k) {
  Kokkos::parallel_for("call", Kokkos::RangePolicy<>(grid.last(), grid.last() + 1), KOKKOS_LAMBDA(int i) {
    u(i) = u(i - 1);
  });
  Kokkos::parallel_for("load", Kokkos::RangePolicy<>(offsets[k] - 1, offsets[k]), KOKKOS_LAMBDA(int i) {
    u(i) = u(i - 1);
  });
  using Rows = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
  Kokkos::parallel_for("box", Rows({grid.last(), 0}, {1 + grid.last(), 8}), KOKKOS_LAMBDA(int i, int j) {
    v(i, j) = v(i - 1, j);
  });
}

// --- a segment between two bounds that are not known
void segment(Line u, const int* offsets, int k) {
  Kokkos::parallel_for("segment", Kokkos::RangePolicy<>(offsets[k], offsets[k + 1]), KOKKOS_LAMBDA(int i) {
    u(i) = u(i - 1);  // error: kokkos-view-race
  });
}
