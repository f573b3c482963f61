// PyTorch's streams, device guards, allocator and random state.
#pragma once

// clang-format off
struct cublasContext;

namespace c10 {

#define KERNLINT_GUARD(name)                                                                       \
  struct name {                                                                                    \
    name(kernlint_model::Argument = {});                                                           \
    ~name();                                                                                       \
    void set_device(Device), set_index(DeviceIndex), reset_device(Device), reset_stream(kernlint_model::Argument); \
  };
KERNLINT_GUARD(DeviceGuard) KERNLINT_GUARD(OptionalDeviceGuard)
struct DataPtr { void *get() const, *mutable_get(); };
struct Allocator { DataPtr allocate(size_t); };

namespace cuda {

struct CUDAStream {
  operator cudaStream_t() const;
  cudaStream_t stream() const;
  DeviceIndex device_index() const;
  Device device() const;
  void synchronize() const;
  bool query() const;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(bool = false, DeviceIndex = -1), getStreamFromExternal(cudaStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex), device_synchronize(), stream_synchronize(cudaStream_t);
DeviceIndex current_device(), device_count();
KERNLINT_GUARD(CUDAGuard) KERNLINT_GUARD(OptionalCUDAGuard) KERNLINT_GUARD(CUDAStreamGuard)
namespace CUDACachingAllocator {
Allocator* get();
void *raw_alloc(size_t), raw_delete(void*), emptyCache(), recordStream(const DataPtr&, CUDAStream);
} // namespace CUDACachingAllocator

} // namespace cuda

/// What `hipify` makes of the names above.
namespace hip {
using namespace cuda;
using HIPStream = CUDAStream;
using HIPGuard = CUDAGuard;
using HIPGuardMasqueradingAsCUDA = CUDAGuard;
using OptionalHIPGuardMasqueradingAsCUDA = OptionalCUDAGuard;
CUDAStream getCurrentHIPStream(DeviceIndex = -1), getCurrentHIPStreamMasqueradingAsCUDA(DeviceIndex = -1);
} // namespace hip

} // namespace c10

namespace at {

struct PhiloxCudaState {};
struct CUDAGeneratorImpl {
  PhiloxCudaState philox_cuda_state(uint64_t);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
  std::mutex mutex_;
};
struct Generator {
  template <class T> T* get() const;
  std::mutex& mutex();
};
template <class T> T* get_generator_or_default(const optional<Generator>&, const Generator&);
struct NoGradGuard {};
struct GradMode { static bool is_enabled(); };
struct AutoGradMode { AutoGradMode(bool); };
template <class Body> void parallel_for(int64_t, int64_t, int64_t, const Body&);
int get_num_threads();

namespace cuda {
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex);
cublasContext* getCurrentCUDABlasHandle();
int warp_size();
bool is_available();
struct CUDAEvent {
  CUDAEvent(unsigned = 0);
  void record(kernlint_model::Argument = {}), block(const CUDAStream&), synchronize() const;
};
namespace detail { const Generator& getDefaultCUDAGenerator(DeviceIndex = -1); }
namespace philox { std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState); }
} // namespace cuda

} // namespace at

namespace torch::cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t = -1);
} // namespace torch::cuda
// clang-format on
