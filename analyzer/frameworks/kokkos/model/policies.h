// Execution policies, teams and reducers. Each policy lists the `Indices` that it passes.
#pragma once

// clang-format off
namespace Kokkos {

struct Static {};
struct Dynamic {};
struct AUTO_t { constexpr AUTO_t operator()() const { return {}; } };
inline constexpr AUTO_t AUTO;
struct ParallelForTag {};
struct ParallelReduceTag {};
struct ChunkSize { explicit ChunkSize(int); };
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

template <class Kind> struct Schedule : Model::Property {};
template <class T> struct IndexType : Model::Property { using index_type = IndexType; using type = T; };
template <unsigned Threads = 0, unsigned Blocks = 0> struct LaunchBounds : Model::Property {};
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank : Model::Property { using rank_type = Rank; static constexpr int rank = N; };

namespace Model {
KERNLINT_CONCEPT(IsIndexType, index_type)
KERNLINT_CONCEPT(IsRank, rank_type)
template <class... Properties> struct Policy {
  /// `void` if the policy leaves the choice to the functor.
  using named_space = First<is_execution_space, void, Properties...>;
  using execution_space = First<is_execution_space, DefaultExecutionSpace, Properties...>;
  using work_tag = First<Tagging, void, Properties...>;
  using index_type = typename First<IsIndexType, IndexType<First<std::is_integral, int64_t, Properties...>>,
                                    Properties...>::type;
  const execution_space& space() const;
};
template <class T, int N, class... Done> struct Repeat : Repeat<T, N - 1, T, Done...> {};
template <class T, class... Done> struct Repeat<T, 0, Done...> { using type = List<Done...>; };

template <class Space> struct TeamMember {
  using execution_space = Space;
  using scratch_memory_space = ScratchMemorySpace<Space>;
  /// On a build for one backend, the members of all spaces are one type.
  template <class Other> TeamMember(const TeamMember<Other>&);
  int league_rank() const, league_size() const, team_rank() const, team_size() const;
  void team_barrier() const;
  const scratch_memory_space &team_shmem() const, &team_scratch(int) const, &thread_scratch(int) const;
  template <class... Arguments> void team_broadcast(Arguments&&...) const;
  template <class... Arguments> void team_reduce(Arguments&&...) const;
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
  MDRangePolicy();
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
  template <class Size, class Lanes = int> TeamPolicy(int, Size, Lanes = Lanes());
  template <class Size, class Lanes = int> TeamPolicy(const execution_space&, int, Size, Lanes = Lanes());
  TeamPolicy &set_scratch_size(int, Model::Scratch, Model::Scratch = {}), &set_chunk_size(int);
  template <class Functor, class... Tags> int team_size_max(const Functor&, Tags...) const;
  template <class Functor, class... Tags> int team_size_recommended(const Functor&, Tags...) const;
  int league_size() const, team_size() const, impl_vector_length() const, chunk_size() const;
  size_t scratch_size(int) const, team_scratch_size(int) const, thread_scratch_size(int) const;
  static int vector_length_max(), scratch_size_max(int);
};
template <class... Sizes> TeamPolicy(int, Sizes...) -> TeamPolicy<>;
template <class Space, class... Sizes, class = typename Space::execution_space>
TeamPolicy(const Space&, int, Sizes...) -> TeamPolicy<Space>;
KERNLINT_CONCEPT(is_execution_policy, execution_policy)
template <class T> struct is_team_handle : std::false_type {};
template <class Space> struct is_team_handle<Model::TeamMember<Space>> : std::true_type {};
template <class T> inline constexpr bool is_team_handle_v = is_team_handle<T>::value;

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
struct WorkItemProperty {
  static constexpr struct {} None{}, HintLightWeight{}, HintHeavyWeight{}, HintRegular{}, HintIrregular{};
};
struct DesiredOccupancy { explicit DesiredOccupancy(int); };
struct MaximizeOccupancy {};
template <class Policy, class Property> Policy require(const Policy&, Property);
template <class Policy, class Property> Policy prefer(const Policy&, Property);
} // namespace Experimental

KERNLINT_CONCEPT(is_reducer, reducer)
template <class T> struct MinMaxScalar { T min_val, max_val; };
template <class T, class I> struct ValLocScalar { T val; I loc; };
template <class T, class I> struct MinMaxLocScalar { T min_val, max_val; I min_loc, max_loc; };
#define KERNLINT_REDUCER(Name, ...)                                                                \
  struct Name {                                                                                    \
    using reducer = Name;                                                                          \
    using value_type = __VA_ARGS__;                                                                \
    using result_view_type = View<value_type, Space>;                                              \
    Name(value_type&);                                                                             \
    template <class... P> Name(const View<P...>&);                                                 \
    void join(value_type&, const value_type&) const, init(value_type&) const;                      \
    value_type& reference() const;                                                                 \
    result_view_type view() const;                                                                 \
  };
#define KERNLINT_SCALAR_REDUCER(Name)                                                              \
  template <class T, class Space = HostSpace> KERNLINT_REDUCER(Name, std::remove_cv_t<T>)          \
  template <class T> Name(T&) -> Name<T>;                                                          \
  template <class T, class... P> Name(View<T, P...>&) -> Name<T, typename View<T, P...>::memory_space>;
#define KERNLINT_LOCATING_REDUCER(Name, Value)                                                     \
  template <class T, class I, class Space = HostSpace>                                             \
  KERNLINT_REDUCER(Name, Value<std::remove_cv_t<T>, std::remove_cv_t<I>>)
KERNLINT_SCALAR_REDUCER(Sum) KERNLINT_SCALAR_REDUCER(Prod) KERNLINT_SCALAR_REDUCER(Min)
KERNLINT_SCALAR_REDUCER(Max) KERNLINT_SCALAR_REDUCER(LAnd) KERNLINT_SCALAR_REDUCER(LOr)
KERNLINT_SCALAR_REDUCER(BAnd) KERNLINT_SCALAR_REDUCER(BOr)
template <class T, class Space = HostSpace> KERNLINT_REDUCER(MinMax, MinMaxScalar<std::remove_cv_t<T>>)
KERNLINT_LOCATING_REDUCER(MinLoc, ValLocScalar) KERNLINT_LOCATING_REDUCER(MaxLoc, ValLocScalar)
KERNLINT_LOCATING_REDUCER(MinFirstLoc, ValLocScalar) KERNLINT_LOCATING_REDUCER(MaxFirstLoc, ValLocScalar)
KERNLINT_LOCATING_REDUCER(MinMaxLoc, MinMaxLocScalar)

} // namespace Kokkos
// clang-format on
