// Execution policies and teams. Each policy lists the `Indices` that it passes.
#pragma once

// clang-format off
namespace Kokkos {

struct Static {};
struct Dynamic {};
struct AUTO_t { constexpr AUTO_t operator()() const { return {}; } };
inline constexpr AUTO_t AUTO;
struct ParallelForTag {};
struct ParallelReduceTag {};
struct ParallelScanTag {};
struct ChunkSize { explicit ChunkSize(int); int value; };
enum class Iterate { Default, Left, Right };

namespace Model {
template <class... Types> struct List {};
/// A property of a policy. Any other class among them is its work tag.
struct Property {};
template <class T> struct IsTag : std::bool_constant<std::is_class_v<T> && !is_space<T>::value> {};
template <class T, class = void> struct IsProperty : std::false_type {};
template <class T> struct IsProperty<T, std::enable_if_t<sizeof(T) != 0>> : std::is_base_of<Property, T> {};
template <class T> using Tagging = std::bool_constant<IsTag<T>::value && !IsProperty<T>::value>;
} // namespace Model

template <class Kind> struct Schedule : Model::Property { using schedule_type = Schedule; using type = Kind; };
template <class T> struct IndexType : Model::Property { using index_type = IndexType; using type = T; };
template <unsigned Threads = 0, unsigned Blocks = 0> struct LaunchBounds : Model::Property {
  using launch_bounds = LaunchBounds;
  using type = LaunchBounds;
  static constexpr unsigned maxTperB = Threads, minBperSM = Blocks;
};
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank : Model::Property {
  using rank_type = Rank;
  static constexpr int rank = N;
  static constexpr Iterate outer_direction = Outer, inner_direction = Inner;
};

namespace Model {
KERNLINT_CONCEPT(IsIndexType, index_type)
KERNLINT_CONCEPT(IsRank, rank_type)
KERNLINT_CONCEPT(IsSchedule, schedule_type)
KERNLINT_CONCEPT(IsLaunchBounds, launch_bounds)
template <class... Properties> struct Policy {
  /// `void` if the policy leaves the choice to the functor.
  using named_space = First<is_execution_space, void, Properties...>;
  using execution_space = First<is_execution_space, DefaultExecutionSpace, Properties...>;
  using work_tag = First<Tagging, void, Properties...>;
  using index_type = typename First<IsIndexType, IndexType<First<std::is_integral, int64_t, Properties...>>,
                                    Properties...>::type;
  using schedule_type = First<IsSchedule, Schedule<Static>, Properties...>;
  using launch_bounds = First<IsLaunchBounds, LaunchBounds<>, Properties...>;
  using traits = Policy;
  const execution_space& space() const;
};
template <class T, int N, class... Done> struct Repeat : Repeat<T, N - 1, T, Done...> {};
template <class T, class... Done> struct Repeat<T, 0, Done...> { using type = List<Done...>; };

template <class Space> struct TeamMember {
  using execution_space = Space;
  using scratch_memory_space = ScratchMemorySpace<Space>;
  using team_handle = TeamMember;
  /// On a build for one backend, the members of all spaces are one type.
  template <class Other> TeamMember(const TeamMember<Other>&);
  int league_rank() const, league_size() const, team_rank() const, team_size() const;
  void team_barrier() const;
  const scratch_memory_space &team_shmem() const, &team_scratch(int) const, &thread_scratch(int) const;
  template <class... Arguments> void team_broadcast(Arguments&&...) const;
  template <class... Arguments> void team_reduce(Arguments&&...) const;
  template <class... Arguments> void vector_reduce(Arguments&&...) const;
  template <class T> T team_scan(const T&, T* = nullptr) const;
};
/// A loop that the threads or the lanes of one team share.
template <class Index, int N = 1> struct Nested {
  using work_tag = void;
  using Indices = typename Repeat<Index, N>::type;
};
struct Scratch {};
struct OnePerTeam {};
struct OnePerThread {};
} // namespace Model

template <class... Properties> struct RangePolicy : Model::Policy<Properties...> {
  using execution_policy = RangePolicy;
  using typename Model::Policy<Properties...>::execution_space, typename Model::Policy<Properties...>::index_type;
  using member_type = index_type;
  using Indices = Model::List<index_type>;
  RangePolicy();
  RangePolicy(index_type, index_type, ChunkSize = ChunkSize(0));
  RangePolicy(const execution_space&, index_type, index_type, ChunkSize = ChunkSize(0));
  template <class... Other> RangePolicy(const RangePolicy<Other...>&);
  index_type begin() const, end() const, chunk_size() const;
  RangePolicy& set_chunk_size(int);
};
RangePolicy(int64_t, int64_t, ChunkSize = ChunkSize(0)) -> RangePolicy<>;
template <class Space, class = typename Space::execution_space>
RangePolicy(const Space&, int64_t, int64_t, ChunkSize = ChunkSize(0)) -> RangePolicy<Space>;

template <class... Properties> struct MDRangePolicy : Model::Policy<Properties...> {
  using execution_policy = MDRangePolicy;
  using typename Model::Policy<Properties...>::execution_space, typename Model::Policy<Properties...>::index_type;
  static constexpr int rank = Model::First<Model::IsRank, Rank<1>, Properties...>::rank;
  using Indices = typename Model::Repeat<index_type, rank>::type;
  using point_type = Array<int64_t, rank>;
  using tile_type = point_type;
  struct Point {
    Point(std::initializer_list<int64_t>);
    template <class T, class = decltype(std::declval<T>()[0])> Point(const T&);
  };
  using array_index_type = int64_t;
  using member_type = index_type;
  using iteration_pattern = Model::First<Model::IsRank, Rank<1>, Properties...>;
  static constexpr Iterate outer_direction = iteration_pattern::outer_direction,
                           inner_direction = iteration_pattern::inner_direction;
  point_type m_lower, m_upper, m_tile;
  tile_type tile_size_recommended() const;
  int max_total_tile_size() const;
  MDRangePolicy();
  template <class... Other> MDRangePolicy(const MDRangePolicy<Other...>&);
  MDRangePolicy(Point, Point, Point = {0});
  template <class Space, class = typename Space::execution_space>
  MDRangePolicy(const Space&, Point, Point, Point = {0});
};
template <class L, class U, size_t N, class... Tiles>
MDRangePolicy(const L (&)[N], const U (&)[N], const Tiles (&...)[N]) -> MDRangePolicy<Rank<N>>;
template <class T, size_t N, class... More> MDRangePolicy(const Array<T, N>&, More...) -> MDRangePolicy<Rank<N>>;
template <class Space, class L, class U, size_t N, class... Tiles, class = typename Space::execution_space>
MDRangePolicy(const Space&, const L (&)[N], const U (&)[N], const Tiles (&...)[N]) -> MDRangePolicy<Space, Rank<N>>;
template <class Space, class T, size_t N, class... More, class = typename Space::execution_space>
MDRangePolicy(const Space&, const Array<T, N>&, More...) -> MDRangePolicy<Space, Rank<N>>;

template <class... Properties> struct TeamPolicy : Model::Policy<Properties...> {
  using execution_policy = TeamPolicy;
  using typename Model::Policy<Properties...>::execution_space;
  using member_type = Model::TeamMember<execution_space>;
  using Indices = Model::List<const member_type&>;
  TeamPolicy();
  template <class... Other> TeamPolicy(const TeamPolicy<Other...>&);
  template <class Size, class Lanes = int> TeamPolicy(int, Size, Lanes = Lanes());
  template <class Size, class Lanes = int> TeamPolicy(const execution_space&, int, Size, Lanes = Lanes());
  TeamPolicy &set_scratch_size(int, Model::Scratch, Model::Scratch = {}), &set_chunk_size(int);
  template <class Functor, class... Tags> int team_size_max(const Functor&, Tags...) const;
  template <class Functor, class... Tags> int team_size_recommended(const Functor&, Tags...) const;
  int league_size() const, team_size() const, impl_vector_length() const, chunk_size() const;
  bool impl_auto_team_size() const, impl_auto_vector_length() const;
  size_t scratch_size(int, int = -1) const, team_scratch_size(int) const, thread_scratch_size(int) const;
  static int vector_length_max(), scratch_size_max(int);
};
template <class... Sizes> TeamPolicy(int, Sizes...) -> TeamPolicy<>;
template <class Space, class... Sizes, class = typename Space::execution_space>
TeamPolicy(const Space&, int, Sizes...) -> TeamPolicy<Space>;

template <class... Properties> struct WorkGraphPolicy : Model::Policy<Properties...> {
  using execution_policy = WorkGraphPolicy;
  using typename Model::Policy<Properties...>::execution_space, typename Model::Policy<Properties...>::index_type;
  using member_type = index_type;
  using memory_space = typename execution_space::memory_space;
  using graph_type = Crs<index_type, execution_space, void, index_type>;
  using Indices = Model::List<index_type>;
  WorkGraphPolicy(const graph_type&);
};

KERNLINT_CONCEPT(is_execution_policy, execution_policy)
KERNLINT_INSTANCE_OF(is_team_handle, Model::TeamMember)
namespace Impl {
using CudaTeamMember = Model::TeamMember<Cuda>;
template <class Space> using HostThreadTeamMember = Model::TeamMember<Space>;
} // namespace Impl

#define KERNLINT_NESTED(name)                                                                      \
  template <class Team, class I> Model::Nested<std::common_type_t<I, int>> name##Range(const Team&, I); \
  template <class Team, class I, class J>                                                          \
  Model::Nested<std::common_type_t<I, J, int>> name##Range(const Team&, I, J);                     \
  template <class R, class Team> struct name##MDRange : Model::Nested<int, R::rank> {              \
    template <class... Extents> name##MDRange(const Team&, Extents...);                            \
  };                                                                                               \
  template <class Team, class... Extents>                                                          \
  name##MDRange(const Team&, Extents...) -> name##MDRange<Rank<sizeof...(Extents)>, Team>;
KERNLINT_NESTED(TeamThread) KERNLINT_NESTED(TeamVector) KERNLINT_NESTED(ThreadVector)
Model::Scratch PerTeam(size_t), PerThread(size_t);
template <class Space> Model::OnePerTeam PerTeam(const Model::TeamMember<Space>&);
template <class Space> Model::OnePerThread PerThread(const Model::TeamMember<Space>&);

namespace Experimental {
template <unsigned N> struct StaticBatchSize : Model::Property { static constexpr unsigned batch_size = N; };
struct WorkItemProperty {
  template <unsigned long Bits> struct ImplWorkItemProperty : Model::Property {
    static constexpr unsigned long value = Bits;
    template <unsigned long More>
    constexpr ImplWorkItemProperty<Bits | More> operator|(ImplWorkItemProperty<More>) const { return {}; }
  };
#define KERNLINT_HINT(name, bits)                                                                  \
  using name##_t = ImplWorkItemProperty<bits>;                                                     \
  static constexpr name##_t name{};
  KERNLINT_HINT(None, 0) KERNLINT_HINT(HintLightWeight, 1) KERNLINT_HINT(HintHeavyWeight, 2)
  KERNLINT_HINT(HintRegular, 4) KERNLINT_HINT(HintIrregular, 8) KERNLINT_HINT(ImplForceGlobalLaunch, 16)
};
struct DesiredOccupancy : Model::Property { template <class Percent> explicit DesiredOccupancy(Percent); };
struct MaximizeOccupancy : Model::Property {};
template <class Policy, class Property> Policy require(const Policy&, Property);
template <class Policy, class Property> Policy prefer(const Policy&, Property);
} // namespace Experimental

} // namespace Kokkos
// clang-format on
