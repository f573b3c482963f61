// Starting and ending Kokkos, fences, raw memory, and instances of execution spaces.
#pragma once

// clang-format off
namespace Kokkos {

struct InitArguments { int num_threads, num_numa, device_id; bool disable_warnings; };
struct InitializationSettings {
#define KERNLINT_SETTING(Type, name)                                                               \
  InitializationSettings& set_##name(const Type&);                                                 \
  const Type& get_##name() const;                                                                  \
  bool has_##name() const;
  KERNLINT_SETTING(int, num_threads) KERNLINT_SETTING(int, device_id)
  KERNLINT_SETTING(bool, disable_warnings) KERNLINT_SETTING(bool, print_configuration)
  KERNLINT_SETTING(bool, tune_internals) KERNLINT_SETTING(bool, tools_help)
  KERNLINT_SETTING(std::string, map_device_id_by) KERNLINT_SETTING(std::string, tools_libs)
  KERNLINT_SETTING(std::string, tools_args)
};
void initialize(int&, char*[]), initialize(const InitializationSettings& = {}),
    initialize(const InitArguments&), finalize(), fence(const std::string& = {}), memory_fence(),
    load_fence(), store_fence(), print_configuration(std::ostream&, bool = false);
template <class Hook> void push_finalize_hook(Hook);
bool is_initialized(), is_finalized(), show_warnings(), tune_internals();
int num_threads(), num_devices(), device_id();
[[noreturn]] void abort(const char*);
template <class... Values> void printf(const char*, Values...);
struct ScopeGuard {
  template <class... Settings> ScopeGuard(Settings&&...);
  ~ScopeGuard();
};
struct Timer {
  void reset();
  double seconds() const;
};
namespace hwloc {
bool available(), can_bind_threads();
unsigned get_available_numa_count(), get_available_cores_per_numa(), get_available_threads_per_core();
} // namespace hwloc

template <class Space = CudaSpace> void* kokkos_malloc(size_t);
template <class Space = CudaSpace> void* kokkos_malloc(const std::string&, size_t);
template <class Space = CudaSpace> void* kokkos_realloc(void*, size_t);
template <class Space = CudaSpace> void kokkos_free(void*);
template <class Space> struct MemoryPool {
  using memory_space = typename Space::memory_space;
  struct usage_statistics {
    size_t capacity_bytes, superblock_bytes, max_block_bytes, min_block_bytes, capacity_superblocks,
        consumed_superblocks, consumed_blocks, consumed_bytes, reserved_blocks, reserved_bytes;
  };
  MemoryPool();
  MemoryPool(const memory_space&, size_t, size_t = 0, size_t = 0, size_t = 0);
  void* allocate(size_t, int = 1) const;
  void deallocate(void*, size_t) const, get_usage_statistics(usage_statistics&) const,
      print_state(std::ostream&) const;
  size_t capacity() const, min_block_size() const, max_block_size() const;
  uint32_t allocate_block_size(uint64_t) const;
};

namespace Impl {
uint64_t clock_tic();
[[noreturn]] void throw_runtime_exception(const std::string&), host_abort(const char*);
void log_warning(const std::string&);
inline constexpr unsigned MEMORY_ALIGNMENT = KOKKOS_MEMORY_ALIGNMENT;
struct CudaTraits { static constexpr unsigned WarpSize = 32; };
template <class T> struct TypeInfo { static std::string_view name(); };
template <class To, class From, class Execution = void> struct DeepCopy {
  DeepCopy(void*, const void*, size_t);
  template <class Space> DeepCopy(const Space&, void*, const void*, size_t);
};
} // namespace Impl

namespace Model {
/// `partition_space` gives a `std::vector` before Kokkos 4.7, and a `std::array` since.
template <class Space, size_t N> struct Instances : std::array<Space, N> {
  operator std::vector<Space>() const;
};
} // namespace Model
namespace Experimental {
template <class Space, class... Weights>
Model::Instances<Space, sizeof...(Weights)> partition_space(const Space&, Weights...);
template <class Space, class Weight> std::vector<Space> partition_space(const Space&, const std::vector<Weight>&);

enum class UniqueTokenScope { Instance, Global };
template <class Space = Cuda, UniqueTokenScope = UniqueTokenScope::Instance> struct UniqueToken {
  using execution_space = Space;
  using size_type = int;
  template <class... Arguments> UniqueToken(Arguments...);
  int size() const, acquire() const;
  void release(int) const;
};
template <class Space, UniqueTokenScope Scope = UniqueTokenScope::Instance> struct AcquireUniqueToken {
  using size_type = int;
  using token_type = UniqueToken<Space, Scope>;
  AcquireUniqueToken(token_type);
  int value() const;
};
template <class Policy> struct AcquireTeamUniqueToken {
  using size_type = int;
  using token_type = UniqueToken<typename Policy::execution_space>;
  AcquireTeamUniqueToken(token_type, typename Policy::member_type);
  int value() const;
  static size_t shmem_size();
};
} // namespace Experimental

} // namespace Kokkos

template <class Space, size_t N>
struct std::tuple_size<Kokkos::Model::Instances<Space, N>> : std::integral_constant<size_t, N> {};
template <size_t I, class Space, size_t N>
struct std::tuple_element<I, Kokkos::Model::Instances<Space, N>> { using type = Space; };
// clang-format on
