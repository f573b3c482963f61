// Settings, tools, properties of policies, and what the CUDA backend exposes.
// Compiled with `scripts/check-models`, not run.
#include <Kokkos_Core.hpp>

namespace KE = Kokkos::Experimental;

// --- callbacks of a tool [no kernel]
void watch(const Kokkos::InitializationSettings& settings) {
  namespace Tools = Kokkos::Tools::Experimental;
  const Tools::EventSet before = Tools::get_callbacks();
  if (!settings.has_tools_libs() && !before.push_region)
    Tools::set_push_region_callback([](const char* name) { std::puts(name); });
  Tools::set_allocate_data_callback([](Kokkos::Profiling::SpaceHandle space, const char*, const void*, uint64_t) {
    std::puts(space.name);
  });
  uint64_t id = 0;
  Kokkos::Profiling::beginParallelFor("own", 0, &id);
  Kokkos::Profiling::endParallelFor(id);
  Tools::set_callbacks(before);
}

// --- properties of a policy
void fill(Kokkos::View<int*> x) {
  using Policy = Kokkos::RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::LaunchBounds<128, 2>,
                                     KE::WorkItemProperty::HintLightWeight_t>;
  static_assert(std::is_same_v<Policy::schedule_type::type, Kokkos::Dynamic>);
  static_assert(Policy::launch_bounds::maxTperB == 128 && std::is_void_v<Policy::work_tag>);
  Kokkos::parallel_for(Policy(0, x.extent(0)), KOKKOS_LAMBDA(int i) { x(i) = i; });
}

// --- a memory pool
void borrow(Kokkos::View<int*> got) {
  using Space = Kokkos::DefaultExecutionSpace;
  Kokkos::MemoryPool<Space> pool(Space::memory_space(), 1 << 20);
  Kokkos::parallel_for(got.extent(0), KOKKOS_LAMBDA(int i) {
    void* block = pool.allocate(64);
    got(i) = block != nullptr;
    pool.deallocate(block, 64);
  });
}

// --- the properties of a device [GPU backend]
void fill(Kokkos::View<int*> x) {
  const int warp = Kokkos::Cuda().cuda_device_prop().warpSize;
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = i / warp; });
}
