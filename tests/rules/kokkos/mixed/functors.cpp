#include <Kokkos_Core.hpp>

using View = Kokkos::View<double*>;
using Team = Kokkos::TeamPolicy<>::member_type;
struct Fill {};
struct Sum {};

struct Tagged {
  View v;
  KOKKOS_FUNCTION void operator()(Fill, int i) const { v(i) = 1; }
  KOKKOS_FUNCTION void operator()(const Sum&, long i, double& sum) const { sum += v(i); }
};
struct Derived : Tagged {};

void signatures(View v, int n) {
  double total = 0;
  Kokkos::parallel_for(Kokkos::RangePolicy<Fill>(0, n), Derived{});
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Sum>(0, n), Tagged{v}, total);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(auto i) { v(i) = 0; });
  Kokkos::parallel_scan(n, KOKKOS_LAMBDA(int i, double& sum, bool last) { sum += v(i); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i, int j) {});  // error: kokkos-functor-signature
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, 4), KOKKOS_LAMBDA(int i) {});  // error: kokkos-functor-signature
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double sum) { sum += v(i); }, total);  // error: kokkos-functor-signature
}

void reductions(View v, int n) {
  double total = 0;
  int count = 0;
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, int& c) { c += v(i) > 0; }, count);
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, int& c) { c += int(v(i)); }, count);
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, int& c) { if (v(i) < 0) c = 1; }, count);
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& s) { s = s + Kokkos::max(v(i), 0.0); }, total);
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& m) { if (v(i) > m) m = v(i); }, Kokkos::Max<double>(total));
  Kokkos::parallel_reduce(1, KOKKOS_LAMBDA(int i, double& s) { s = v(i); }, total);
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, int& c) { c += v(i); }, count);  // error: kokkos-reduction-type
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, float& s) { s += v(i); }, total);  // error: kokkos-reduction-type
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& m) { if (v(i) > m) m = v(i); }, total);  // error: kokkos-reduction-join
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& s) { s = v(i); }, total);  // error: kokkos-reduction-join
}

struct Solver {
  View field;
  static constexpr double step = 0.5;
  void run(int n) {
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { field(i) = step; });
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { field(i) = step; });  // warning: kokkos-this-capture
    auto field = this->field;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { field(i) = step; });
  }
};

void captures(Kokkos::View<double**> grid, Kokkos::View<double*, Kokkos::HostSpace> host, int n) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int j) { grid(team.league_rank(), j) = 0; });
  });
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, n), [&](int i) { host(i) = 0; });
  Kokkos::parallel_for(n, [&](int i) { grid(i, 0) = 0; });  // warning: kokkos-reference-capture
}

template <class Space, class Data>
void never_instantiated(Data data, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, n), [&](int i) { data(i) = 0; });
  Kokkos::parallel_for(n, [&](int i) { data(i) = 0; });  // warning: kokkos-reference-capture
}

template <class Body>
void for_each_cell(int n, const Body& body) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { body(i, 0); });
}
struct Mesh {
  View field;
  void run(int n) {
    for_each_cell(n, KOKKOS_LAMBDA(int i, int j) { field(i) = j; });  // warning: kokkos-this-capture
  }
};

template <class Space>
void reductions_in_a_template(View v, int n) {
  double total;
  const Kokkos::RangePolicy<Space> all(0, n);
  Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(int i, double sum) { sum += v(i); }, total);  // error: kokkos-functor-signature
  Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(int i, double& sum) { sum = v(i); }, total);  // error: kokkos-reduction-join
  Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(int i, double& sum) { sum += v(i); }, total);
  Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(Sum, int i, double& sum) { sum += v(i); }, total);
}

void one_thread_of_each_team(View v, int n) {
  double total;
  const Kokkos::TeamPolicy<> teams(n, Kokkos::AUTO);
  Kokkos::parallel_reduce(teams, KOKKOS_LAMBDA(const Team& team, double& sum) {
    Kokkos::single(Kokkos::PerTeam(team), [&] { sum = v(team.league_rank()); });  // error: kokkos-reduction-join
  }, total);
  Kokkos::parallel_reduce(teams, KOKKOS_LAMBDA(const Team& team, double& sum) {
    if (team.team_rank() == 0) sum = v(team.league_rank());  // error: kokkos-reduction-join
  }, total);
  Kokkos::parallel_reduce(teams, KOKKOS_LAMBDA(const Team& team, double& sum) {
    if (team.league_rank() == 0) Kokkos::single(Kokkos::PerTeam(team), [&] { sum = v(0); });
  }, total);
}

void the_same_in_each_iteration(View v, int n) {
  double result;
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& most) { most = v(0); }, Kokkos::Max<double>(result));
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& most) { most = v(i); }, Kokkos::Max<double>(result));  // error: kokkos-reduction-join
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& sum) { sum = v(0); }, result);  // error: kokkos-reduction-join
}

void in_the_interior(View v, int x, int y, int halo, double low) {
  double total;
  Kokkos::parallel_reduce(x * y, KOKKOS_LAMBDA(int i, double& sum) {
    const int column = i % x, row = i / x;
    if (column >= halo && column < x - halo && row >= halo && row < y - halo)
      sum = v(i);  // error: kokkos-reduction-join
  }, total);
  Kokkos::parallel_reduce(x, KOKKOS_LAMBDA(int i, double& found) {
    const int start = v(i), stop = v(i + 1);
    if (i < y && start <= halo && halo < stop) found = v(i);
  }, total);
}
