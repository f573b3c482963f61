// Spaces and layouts. Host and device spaces are distinct types, as on a GPU build.
#pragma once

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
    template <class... Extents, Model::If<(std::is_convertible_v<Extents, size_t> && ...)> = 0>    \
    explicit name(Extents...);                                                                     \
    bool operator==(const name&) const, operator!=(const name&) const;                             \
    __VA_ARGS__                                                                                    \
  };
KERNLINT_LAYOUT(LayoutLeft, size_t stride;) KERNLINT_LAYOUT(LayoutRight, size_t stride;)
KERNLINT_LAYOUT(LayoutStride, size_t stride[8]; static LayoutStride order_dimensions(...);)
enum { ARRAY_LAYOUT_MAX_RANK = 8 };

enum MemoryTraitsFlags { Unmanaged = 1, RandomAccess = 2, Atomic = 4, Restrict = 8, Aligned = 16 };
template <unsigned Flags = 0> struct MemoryTraits {
  using memory_traits = MemoryTraits;
  static constexpr unsigned impl_value = Flags;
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
  using size_type = typename Execution::size_type;
  static constexpr int ALIGN = 8;
  static constexpr const char* name() { return "ScratchMemorySpace"; }
  const ScratchMemorySpace& set_team_thread_mode(int, int, int) const;
  void *get_shmem(size_t, int = -1) const, *get_shmem_aligned(size_t, size_t, int = -1) const;
};

struct NewInstance {};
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
    using size_type = size_t;                                                                      \
    using accessible = Model::Accessible<sides>;                                                   \
    static constexpr const char* name() { return #Name; }                                          \
    template <class... Arguments> void* allocate(const Arguments&...) const;                       \
    template <class... Arguments> void deallocate(const Arguments&...) const;                      \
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

namespace Impl {
enum class ManageStream : bool { no, yes };
} // namespace Impl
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
    template <class Stream> Name(Stream*, Impl::ManageStream);                                     \
    explicit Name(int);                                                                            \
    explicit Name(NewInstance);                                                                    \
    static const char* name();                                                                     \
    static int concurrency(), impl_thread_pool_size(...), impl_max_hardware_threads(),             \
        impl_hardware_thread_id(), impl_thread_pool_rank(), detect_device_count();                 \
    static void impl_static_fence(const std::string&);                                             \
    static bool in_parallel();                                                                     \
    void fence(const std::string& = {}) const, print_configuration(std::ostream&, bool = false) const; \
    struct ::CUstream_st* cuda_stream() const;                                                     \
    const ::cudaDeviceProp& cuda_device_prop() const;                                              \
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

namespace Impl {
/// `assignable`: a view in `To` may refer to memory in `From`. `accessible`: the execution space of
/// `To` can touch memory in `From`.
template <class To, class From> struct MemorySpaceAccess {
  static constexpr int runs_on = Model::sides_of<typename To::execution_space::memory_space>;
  static constexpr bool accessible = runs_on & Model::sides_of<From>;
  static constexpr bool assignable =
      std::is_same_v<To, From> || std::is_same_v<To, AnonymousSpace> || std::is_same_v<From, AnonymousSpace> ||
      (std::is_same_v<typename To::execution_space, typename From::execution_space> &&
       Model::sides_of<From> == 3);
  static constexpr bool deepcopy = true;
};
/// The space nearest to `Source` whose memory the host can touch.
template <class Source> struct HostMirror {
  using Memory = typename Source::memory_space;
  using Space = std::conditional_t<
      Model::sides_of<Memory> == 2, HostSpace,
      std::conditional_t<Model::sides_of<typename Source::execution_space::memory_space> == 1, Source,
                         Device<DefaultHostExecutionSpace, Memory>>>;
};
} // namespace Impl
template <class Accessor, class Memory> struct SpaceAccessibility {
  static constexpr bool accessible = Impl::MemorySpaceAccess<typename Accessor::execution_space::memory_space,
                                                             typename Memory::memory_space>::accessible;
  static constexpr bool assignable =
      is_memory_space_v<Accessor> &&
      Impl::MemorySpaceAccess<typename Accessor::memory_space, typename Memory::memory_space>::assignable;
  static constexpr bool deepcopy = true;
  using space = std::conditional_t<accessible && !std::is_same_v<typename Accessor::memory_space, Memory>,
                                   Device<typename Accessor::execution_space, Memory>, Accessor>;
};
namespace Impl {
using Kokkos::SpaceAccessibility;
} // namespace Impl

namespace Experimental {
using Kokkos::HIP, Kokkos::HIPSpace, Kokkos::HIPManagedSpace, Kokkos::HIPHostPinnedSpace, Kokkos::SYCL,
    Kokkos::SYCLDeviceUSMSpace, Kokkos::SYCLSharedUSMSpace, Kokkos::SYCLHostUSMSpace;
} // namespace Experimental

} // namespace Kokkos
// clang-format on
