// Spaces, layouts and the runtime. Host and device spaces are distinct types, as on a GPU build.
#pragma once

struct CUstream_st;
extern "C" int omp_get_max_threads() noexcept, omp_get_num_threads() noexcept,
    omp_get_thread_num() noexcept;

// clang-format off
namespace Kokkos {

KERNLINT_CONCEPT(is_memory_space, memory_space)
KERNLINT_CONCEPT(is_execution_space, execution_space)
KERNLINT_CONCEPT(is_device, device_type)
KERNLINT_CONCEPT(is_array_layout, array_layout)
KERNLINT_CONCEPT(is_memory_traits, memory_traits)
template <class T>
struct is_space : std::bool_constant<is_memory_space_v<T> || is_execution_space_v<T> || is_device_v<T>> {};

#define KERNLINT_LAYOUT(name, ...)                                                                 \
  struct name {                                                                                    \
    using array_layout = name;                                                                     \
    static constexpr bool is_extent_constructible = true;                                          \
    size_t dimension[8];                                                                           \
    template <class... Extents> explicit name(Extents...);                                         \
    bool operator==(const name&) const;                                                            \
    __VA_ARGS__                                                                                    \
  };
KERNLINT_LAYOUT(LayoutLeft) KERNLINT_LAYOUT(LayoutRight)
KERNLINT_LAYOUT(LayoutStride, size_t stride[8]; static LayoutStride order_dimensions(...);)
enum { ARRAY_LAYOUT_MAX_RANK = 8 };

enum MemoryTraitsFlags { Unmanaged = 1, RandomAccess = 2, Atomic = 4, Restrict = 8, Aligned = 16 };
template <unsigned Flags = 0> struct MemoryTraits {
  using memory_traits = MemoryTraits;
  static constexpr bool is_unmanaged = Flags & Unmanaged, is_random_access = Flags & RandomAccess,
                        is_atomic = Flags & Atomic, is_restrict = Flags & Restrict,
                        is_aligned = Flags & Aligned;
};
using MemoryManaged = MemoryTraits<>;
using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<Unmanaged | RandomAccess>;

template <class Execution, class Memory> struct Device {
  using execution_space = Execution;
  using memory_space = Memory;
  using device_type = Device;
};
template <class Execution> struct ScratchMemorySpace {
  using memory_space = ScratchMemorySpace;
  using execution_space = Execution;
  using device_type = Device<Execution, ScratchMemorySpace>;
  using array_layout = typename Execution::array_layout;
  using size_type = unsigned;
  void *get_shmem(size_t, int = -1) const, *get_shmem_aligned(size_t, size_t, int = -1) const;
};

struct Serial; struct OpenMP; struct Threads; struct Cuda; struct HIP; struct SYCL;
// `Model::Accessible` says who can touch a space: 1 is the host, and 2 the device.
namespace Model {
template <int Sides> using Accessible = std::integral_constant<int, Sides>;
} // namespace Model
#define KERNLINT_MEMORY_SPACE(Name, Execution, sides)                                              \
  struct Name {                                                                                    \
    using memory_space = Name;                                                                     \
    using execution_space = Execution;                                                             \
    using device_type = Device<Execution, Name>;                                                   \
    using size_type = size_t;                            \
    using accessible = Model::Accessible<sides>;                                                   \
    static constexpr const char* name() { return #Name; }                                          \
    void* allocate(...) const;                                                                     \
    void deallocate(...) const;                                                                    \
  };
KERNLINT_MEMORY_SPACE(HostSpace, OpenMP, 1)
KERNLINT_MEMORY_SPACE(CudaSpace, Cuda, 2)
KERNLINT_MEMORY_SPACE(CudaUVMSpace, Cuda, 3)
KERNLINT_MEMORY_SPACE(CudaHostPinnedSpace, OpenMP, 3)
KERNLINT_MEMORY_SPACE(HIPSpace, HIP, 2)
KERNLINT_MEMORY_SPACE(HIPManagedSpace, HIP, 3)
KERNLINT_MEMORY_SPACE(HIPHostPinnedSpace, OpenMP, 3)
KERNLINT_MEMORY_SPACE(SYCLDeviceUSMSpace, SYCL, 2)
KERNLINT_MEMORY_SPACE(SYCLSharedUSMSpace, SYCL, 3)
KERNLINT_MEMORY_SPACE(SYCLHostUSMSpace, OpenMP, 3)
KERNLINT_MEMORY_SPACE(AnonymousSpace, Cuda, 3)

#define KERNLINT_EXECUTION_SPACE(Name, Memory, Layout)                                             \
  struct Name {                                                                                    \
    using execution_space = Name;                                                                  \
    using memory_space = Memory;                                                                   \
    using device_type = Device<Name, Memory>;                                                      \
    using array_layout = Layout;                                                                   \
    using size_type = Memory::size_type;                                                           \
    using scratch_memory_space = ScratchMemorySpace<Name>;                                         \
    Name();                                                                                        \
    template <class Stream> explicit Name(Stream*, bool = false);                                  \
    explicit Name(int);                                                                            \
    static const char* name();                                                                     \
    static int concurrency(), impl_thread_pool_size(...), impl_max_hardware_threads(),             \
        impl_hardware_thread_id();                                                                 \
    static bool in_parallel();                                                                     \
    void fence(const std::string& = {}) const, print_configuration(std::ostream&, bool = false) const; \
    struct ::CUstream_st* cuda_stream() const;                                                     \
    int cuda_device() const;                                                                       \
    unsigned impl_instance_id() const;                                                             \
    bool operator==(const Name&) const, operator!=(const Name&) const;                             \
  };

KERNLINT_EXECUTION_SPACE(Serial, HostSpace, LayoutRight)
KERNLINT_EXECUTION_SPACE(OpenMP, HostSpace, LayoutRight)
KERNLINT_EXECUTION_SPACE(Threads, HostSpace, LayoutRight)
KERNLINT_EXECUTION_SPACE(Cuda, CudaSpace, LayoutLeft)
KERNLINT_EXECUTION_SPACE(HIP, HIPSpace, LayoutLeft)
KERNLINT_EXECUTION_SPACE(SYCL, SYCLDeviceUSMSpace, LayoutLeft)
using DefaultExecutionSpace = Cuda;
using DefaultHostExecutionSpace = OpenMP;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
inline constexpr bool has_shared_space = true, has_shared_host_pinned_space = true;

namespace Model {
template <class Memory> inline constexpr int sides_of = Memory::accessible::value;
template <class Execution> inline constexpr int sides_of<ScratchMemorySpace<Execution>> =
    sides_of<typename Execution::memory_space>;
} // namespace Model
template <class Accessor, class Memory> struct SpaceAccessibility {
  static constexpr bool accessible =
      Model::sides_of<typename Accessor::execution_space::memory_space> &
      Model::sides_of<typename Memory::memory_space>;
  static constexpr bool assignable =
      std::is_same_v<typename Accessor::memory_space, typename Memory::memory_space>;
  static constexpr bool deepcopy = true;
  using space = Accessor;
};
namespace Impl {
using Kokkos::SpaceAccessibility;
template <class To, class From> using MemorySpaceAccess = SpaceAccessibility<To, From>;
uint64_t clock_tic();
[[noreturn]] void throw_runtime_exception(const std::string&);
} // namespace Impl

struct InitArguments { int num_threads, num_numa, device_id; bool disable_warnings; };
struct InitializationSettings {
  InitializationSettings &set_num_threads(int), &set_device_id(int), &set_disable_warnings(bool),
      &set_print_configuration(bool), &set_map_device_id_by(std::string), &set_tools_libs(std::string);
};
void initialize(int&, char*[]), initialize(const InitializationSettings& = {}),
    initialize(const InitArguments&), finalize(), fence(const std::string& = {}), memory_fence(),
    load_fence(), store_fence(), print_configuration(std::ostream&, bool = false);
template <class Hook> void push_finalize_hook(Hook);
bool is_initialized(), is_finalized();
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
template <class Space = CudaSpace> void* kokkos_malloc(size_t);
template <class Space = CudaSpace> void* kokkos_malloc(const std::string&, size_t);
template <class Space = CudaSpace> void* kokkos_realloc(void*, size_t);
template <class Space = CudaSpace> void kokkos_free(void*);

namespace Profiling {
void pushRegion(const std::string&), popRegion(), markEvent(const std::string&);
struct ScopedRegion { explicit ScopedRegion(const std::string&); };
struct ProfilingSection { explicit ProfilingSection(const std::string&); void start(), stop(); };
} // namespace Profiling
namespace Tools {
using namespace Profiling;
} // namespace Tools

namespace Experimental {
using Kokkos::HIP, Kokkos::HIPSpace, Kokkos::HIPHostPinnedSpace, Kokkos::SYCL,
    Kokkos::SYCLDeviceUSMSpace, Kokkos::SYCLSharedUSMSpace, Kokkos::SYCLHostUSMSpace;
template <class Space, class... Weights> std::vector<Space> partition_space(const Space&, Weights...);
enum class UniqueTokenScope { Instance, Global };
template <class Space = Cuda, UniqueTokenScope = UniqueTokenScope::Instance> struct UniqueToken {
  using execution_space = Space;
  using size_type = int;
  template <class... Arguments> UniqueToken(Arguments...);
  int size() const, acquire() const;
  void release(int) const;
};
} // namespace Experimental

} // namespace Kokkos
// clang-format on
