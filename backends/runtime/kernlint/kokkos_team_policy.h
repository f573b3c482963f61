// Takes the place of `Kokkos::TeamPolicy`, so that a team can have several threads on any backend.
#pragma once

#include <algorithm>
#include <kernlint/kokkos_teams.h>

namespace kernlint {

/// What `Kokkos::AUTO` gives. Code may count on a power of two, since GPUs give one.
constexpr int usual_team_size = 4;
constexpr int max_team_size = 32;

/// What a policy holds, whatever its properties are.
struct League {
  /// A number, or `Kokkos::AUTO`.
  struct Extent {
    // NOLINTBEGIN(google-explicit-constructor): these stand for overloads of the policy's
    Extent(int given) : value(given) {}
    Extent(const Kokkos::AUTO_t& /*automatic*/) {}
    // NOLINTEND(google-explicit-constructor)
    int value = -1;
  };
  int teams = 0;
  int threads = -1;
  int lanes = 1;
  /// In bytes, by level.
  std::array<std::size_t, 2> per_team{};
  std::array<std::size_t, 2> per_thread{};

  std::size_t scratch_bytes(int level, int team_size) const {
    return per_team[level] + (per_thread[level] * team_size);
  }
};

/// Sizes are rounded up, so that dispatches of many sizes share a few regions.
inline void* scratch_memory(int level, std::size_t bytes) {
  static const std::array<char, 2> keys{};
  std::size_t rounded = 64;
  while (rounded < bytes)
    rounded *= 2;
  return team_memory(&keys[level], "", rounded, 1).data;
}

} // namespace kernlint

namespace Kokkos {

template <class... Properties>
class TeamPolicy : public Impl::PolicyTraits<Properties...>, public kernlint::League {
public:
  using traits = Impl::PolicyTraits<Properties...>;
  using execution_policy = TeamPolicy;
  using execution_space = typename traits::execution_space;
  using member_type = WatchedMember<execution_space>;

  TeamPolicy() = default;
  TeamPolicy(int league_size, Extent team_size, Extent vector_length = 1)
      : League{league_size, team_size.value, std::max(vector_length.value, 1)} {}
  TeamPolicy(const execution_space& /*space*/, int league_size, Extent team_size,
             Extent vector_length = 1)
      : TeamPolicy(league_size, team_size, vector_length) {}
  template <class... Others>
  TeamPolicy(const TeamPolicy<Others...>& other) : League(other) {} // NOLINT: as Kokkos's

  execution_space space() const { return {}; }
  int league_size() const { return teams; }
  int team_size() const { return threads < 0 ? kernlint::usual_team_size : threads; }
  int impl_vector_length() const { return lanes; }
  int chunk_size() const { return 1; }
  std::size_t team_scratch_size(int level) const { return per_team[level]; }
  std::size_t thread_scratch_size(int level) const { return per_thread[level]; }
  std::size_t scratch_size(int level, int size = -1) const {
    return scratch_bytes(level, size < 0 ? team_size() : size);
  }
  template <class... Any>
  int team_size_max(const Any&... /*functor*/) const {
    return kernlint::max_team_size;
  }
  template <class... Any>
  int team_size_recommended(const Any&... /*functor*/) const {
    return kernlint::usual_team_size;
  }
  static int vector_length_max() { return kernlint::max_team_size; }
  static int scratch_size_max(int level) {
    return PlainTeamPolicy<execution_space>::scratch_size_max(level);
  }

  TeamPolicy& set_chunk_size(int /*chunk*/) { return *this; }
  template <class... Sizes>
  TeamPolicy& set_scratch_size(int level, const Sizes&... sizes) {
    (((std::is_same_v<Sizes, Impl::PerTeamValue> ? per_team : per_thread).at(level) = sizes.value),
     ...);
    return *this;
  }
};

TeamPolicy() -> TeamPolicy<>;
template <class... Extents>
TeamPolicy(int, const Extents&...) -> TeamPolicy<>;

} // namespace Kokkos
