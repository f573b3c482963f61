// Profiling regions, and the callbacks through which a tool watches a program.
#pragma once

struct Kokkos_Profiling_SpaceHandle {
  char name[64];
};
struct Kokkos_Profiling_KokkosPDeviceInfo {
  size_t deviceID;
};

// clang-format off
namespace Kokkos {

namespace Tools {
using SpaceHandle = ::Kokkos_Profiling_SpaceHandle;
SpaceHandle make_space_handle(const char*);
bool profileLibraryLoaded();
void pushRegion(const std::string&), popRegion(), markEvent(const std::string&),
    createProfileSection(const std::string&, uint32_t*), startSection(uint32_t), stopSection(uint32_t),
    destroyProfileSection(uint32_t), declareMetadata(const std::string&, const std::string&),
    allocateData(SpaceHandle, const std::string&, const void*, uint64_t),
    deallocateData(SpaceHandle, const std::string&, const void*, uint64_t),
    beginDeepCopy(SpaceHandle, const std::string&, const void*, SpaceHandle, const std::string&, const void*, uint64_t),
    endDeepCopy(), syncDualView(const std::string&, const void*, bool),
    modifyDualView(const std::string&, const void*, bool);
#define KERNLINT_TIMED(Event) void begin##Event(const std::string&, uint32_t, uint64_t*), end##Event(uint64_t);
KERNLINT_TIMED(ParallelFor) KERNLINT_TIMED(ParallelReduce) KERNLINT_TIMED(ParallelScan) KERNLINT_TIMED(Fence)

namespace Experimental {
enum class DeviceType { Serial, OpenMP, Cuda, HIP, OpenMPTarget, HPX, Threads, SYCL, OpenACC, Unknown };
struct ExecutionSpaceIdentifier { DeviceType type; uint32_t device_id, instance_id; };
ExecutionSpaceIdentifier identifier_from_devid(uint32_t);
template <class Space> uint32_t device_id(const Space&);
template <class Space> constexpr uint32_t device_id_root() { return 0; }
struct EventSet {
  using Begin = void (*)(const char*, uint32_t, uint64_t*);
  using End = void (*)(uint64_t);
  using Allocate = void (*)(SpaceHandle, const char*, const void*, uint64_t);
  Begin begin_parallel_for, begin_parallel_reduce, begin_parallel_scan, begin_fence;
  End end_parallel_for, end_parallel_reduce, end_parallel_scan, end_fence;
  Allocate allocate_data, deallocate_data;
  void (*push_region)(const char*), (*pop_region)(), (*profile_event)(const char*), (*finalize)();
};
EventSet get_callbacks();
void set_callbacks(EventSet), pause_tools(), resume_tools();

#define KERNLINT_CALLBACK(event, ...) void set_##event##_callback(void (*)(__VA_ARGS__));
#define KERNLINT_CALLBACKS(event)                                                                  \
  KERNLINT_CALLBACK(begin_##event, const char*, uint32_t, uint64_t*) KERNLINT_CALLBACK(end_##event, uint64_t)
KERNLINT_CALLBACKS(parallel_for) KERNLINT_CALLBACKS(parallel_reduce) KERNLINT_CALLBACKS(parallel_scan)
KERNLINT_CALLBACKS(fence)
KERNLINT_CALLBACK(init, int, uint64_t, uint32_t, ::Kokkos_Profiling_KokkosPDeviceInfo*) KERNLINT_CALLBACK(finalize)
KERNLINT_CALLBACK(parse_args, int, char**) KERNLINT_CALLBACK(print_help, char*)
KERNLINT_CALLBACK(push_region, const char*) KERNLINT_CALLBACK(pop_region)
KERNLINT_CALLBACK(allocate_data, SpaceHandle, const char*, const void*, uint64_t)
KERNLINT_CALLBACK(deallocate_data, SpaceHandle, const char*, const void*, uint64_t)
KERNLINT_CALLBACK(begin_deep_copy, SpaceHandle, const char*, const void*, SpaceHandle, const char*, const void*, uint64_t)
KERNLINT_CALLBACK(end_deep_copy) KERNLINT_CALLBACK(profile_event, const char*)
KERNLINT_CALLBACK(create_profile_section, const char*, uint32_t*) KERNLINT_CALLBACK(destroy_profile_section, uint32_t)
KERNLINT_CALLBACK(start_profile_section, uint32_t) KERNLINT_CALLBACK(stop_profile_section, uint32_t)
KERNLINT_CALLBACK(dual_view_sync, const char*, const void*, bool)
KERNLINT_CALLBACK(dual_view_modify, const char*, const void*, bool)
KERNLINT_CALLBACK(declare_metadata, const char*, const char*)
} // namespace Experimental
} // namespace Tools

namespace Profiling {
using namespace Tools;
using KokkosPDeviceInfo = ::Kokkos_Profiling_KokkosPDeviceInfo;
struct ScopedRegion { explicit ScopedRegion(const std::string&); };
struct ProfilingSection { explicit ProfilingSection(const std::string&); void start(), stop(); };
} // namespace Profiling

} // namespace Kokkos
// clang-format on
