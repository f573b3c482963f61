#include <Kokkos_Core.hpp>

using View = Kokkos::View<double*>;
using Grid = Kokkos::View<double**>;
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
using Teams = Kokkos::TeamPolicy<>;
using Team = Teams::member_type;
using Scratch = Kokkos::View<double*, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;

void races(View v, View w, Grid a, Kokkos::View<int*> owner, int n, int m, int shift) {
  Kokkos::parallel_for(Box({0, 0}, {n, m}), KOKKOS_LAMBDA(int i, int j) { v(i) += a(i, j); });  // error: kokkos-view-race: (0, 0) and (0, 1)
  Kokkos::parallel_for(Box({0, 0}, {n, m}), KOKKOS_LAMBDA(int i, int j) { v(i * m + j) += a(i, j); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = v(i + shift); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (i == 0) v(0) += 1; });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (owner(0) == i) v(0) += 1; });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (w(i) > 0) v(0) += 1; });  // error: kokkos-view-race: if the conditions on run-time data
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(owner(i)) += 1; });  // note: kokkos-possible-race
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(owner(i)) = w(i); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::subview(a, i, Kokkos::ALL)(0) += 1; });
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, n), KOKKOS_LAMBDA(int i) { owner.access(0); });
}

void teams(View v, Grid a, int n, int m) {
  Kokkos::parallel_for(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) {
      v(team.league_rank()) += a(team.league_rank(), j);  // error: kokkos-view-race
    });
  });
  Kokkos::parallel_for(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
    Scratch row(team.team_scratch(0), m), own(team.thread_scratch(0), 1);
    own(0) += 1;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) { row(j) = j; });  // error: kokkos-view-race
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) { a(team.league_rank(), j) = row(0); });
  });
  Kokkos::parallel_for(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
    if (team.team_rank() > 0) return;
    team.team_barrier();  // error: kokkos-divergent-barrier: has returned
  });
  Kokkos::parallel_for(Teams(n, 1), KOKKOS_LAMBDA(const Team& team) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) { team.team_barrier(); });
    v(team.league_rank()) += 1;
  });
}

struct Smooth {
  View in, out;
  KOKKOS_FUNCTION void operator()(int i) const { out(i) = in(i - 1); }  // error: kokkos-view-index: `in(-1)`
  void run() { Kokkos::parallel_for(out.extent(0), *this); }
};

void bounds(View v, View other, int n) {
  const int size = v.extent(0);
  Kokkos::parallel_for(size, KOKKOS_LAMBDA(int i) { v(i) = other(i + 1); });
  Kokkos::parallel_for(size, KOKKOS_LAMBDA(int i) { other(i) = i + 1 < size ? v(i + 1) : 0; });
  Kokkos::parallel_for(size, KOKKOS_LAMBDA(int i) { other(i) = v(i + 1); });  // error: kokkos-view-index
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { other(i) = v(i, 0); });  // error: kokkos-view-index: rank 1
}

KOKKOS_FUNCTION double weight(int i);
KOKKOS_FUNCTION bool try_lock(int i);
KOKKOS_FUNCTION void lock();

void out_of_sight(View v, View w, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(0) = weight(i); });  // error: kokkos-view-race
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(0) += weight(i); });  // error: kokkos-view-race
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(0) = weight(n); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i / 2) = weight(i / 2); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { lock(); v(0) += w(i); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { while (!try_lock(i)) {} v(0) += w(i); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { const bool is_mine = try_lock(i); if (is_mine) v(0) += w(i); });
}

template <class Space>
void in_a_template(View v, View w, Space space, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, n), KOKKOS_LAMBDA(int i) { v(0) = w(i); });  // error: kokkos-view-race
  Kokkos::parallel_for("own", policy_for(space, n), KOKKOS_LAMBDA(int i, int j) { v(i) += w(j); });  // error: kokkos-view-race
  Kokkos::parallel_for("own", policy_for(space, n), KOKKOS_LAMBDA(int i) { v(i) += w(i); });
}

void halo(int depth, int n) {
  Grid a("a", n + 4, 100);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(2, n + depth), KOKKOS_LAMBDA(int j) {
    for (int k = 0; k < depth; ++k) a(0, 1 - k) = 0;  // assumed: backward-loop-is-short
  });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int j) { a(1 - j, 0) = 0; });  // error: kokkos-view-index
}

void interior(View v, View total, int x, int y, int halo, int half) {
  Kokkos::parallel_for(x * y, KOKKOS_LAMBDA(int i) {
    const int column = i % x, row = i / x;
    if (column >= halo && column < x - halo && row >= halo && row < y - halo)
      total(0) += v(i);  // error: kokkos-view-race
  });
  Kokkos::parallel_for(x - half, KOKKOS_LAMBDA(int i) { v(i) += v(i + half); });
}

void from_a_low_edge(int low, int high, int depth) {
  View edge("edge", high + depth);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(low - depth, high + depth), KOKKOS_LAMBDA(int i) { edge(i) = 0; });
  View blocks("blocks", depth / 128);
  Kokkos::parallel_for(high - depth, KOKKOS_LAMBDA(int i) { if (i == 0) blocks(0) = 0; });
}
