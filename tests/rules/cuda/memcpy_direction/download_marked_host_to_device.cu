// The download method copies from a device member to a host vector with cudaMemcpyHostToDevice.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA runtime reference,
// memory management.
// With the fault: compiles without warnings; expected, not run on a GPU: undefined behaviour: the
// kind does not match the pointers
// See https://github.com/cp2k/dbcsr/pull/275

#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

// --- faulty [no kernel]
class DeviceArray {
 public:
  explicit DeviceArray(size_t n) : size_(n) { cudaMalloc(&data_, n * sizeof(double)); }
  ~DeviceArray() { cudaFree(data_); }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;

  void upload(const std::vector<double>& from) {
    cudaMemcpy(data_, from.data(), size_ * sizeof(double), cudaMemcpyHostToDevice);
  }
  std::vector<double> download() const {
    std::vector<double> to(size_);
    cudaMemcpy(to.data(), data_, size_ * sizeof(double), cudaMemcpyHostToDevice);  // error: cuda-memcpy-direction
    return to;
  }

 private:
  double* data_ = nullptr;
  size_t size_;
};

int main() {
  DeviceArray a(16);
  a.upload(std::vector<double>(16, 2.0));
  return a.download()[15] == 2.0 ? 0 : 1;
}

// --- repaired [no kernel]
class DeviceArray {
 public:
  explicit DeviceArray(size_t n) : size_(n) { cudaMalloc(&data_, n * sizeof(double)); }
  ~DeviceArray() { cudaFree(data_); }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;

  void upload(const std::vector<double>& from) {
    cudaMemcpy(data_, from.data(), size_ * sizeof(double), cudaMemcpyHostToDevice);
  }
  std::vector<double> download() const {
    std::vector<double> to(size_);
    cudaMemcpy(to.data(), data_, size_ * sizeof(double), cudaMemcpyDeviceToHost);
    return to;
  }

 private:
  double* data_ = nullptr;
  size_t size_;
};

int main() {
  DeviceArray a(16);
  a.upload(std::vector<double>(16, 2.0));
  return a.download()[15] == 2.0 ? 0 : 1;
}
