// Thread t reads word t of a bit set while other threads atomically clear bits of that word; the
// launch goes through a functor.
// Model-labelled.
// After https://github.com/dmlc/xgboost/commit/402e7837fb263b2a48397acc9f92656167fd01d0

// --- faulty
#include <cuda_runtime.h>
#include <cstdint>

struct Bits {
  unsigned long long* words;
  size_t word_count;
  __host__ __device__ size_t size() const { return word_count * 64; }
  __device__ void unset(size_t bit) { atomicAnd(words + bit / 64, ~(1ull << bit % 64)); }  // error: cuda-global-race
  __device__ void absorb(const Bits& other) {
    const size_t w = blockIdx.x * blockDim.x + threadIdx.x;
    if (w < word_count && w < other.word_count) words[w] |= other.words[w];
  }
};

struct Start {
  unsigned blocks, threads;
  template <class K, class... A> void operator()(K kernel, A... args) { kernel<<<blocks, threads>>>(args...); }
};

__global__ void merge_pending(Bits done, Bits pending) {
  done.absorb(pending);
  const size_t bit = blockIdx.x * blockDim.x + threadIdx.x;
  if (bit < pending.size()) pending.unset(bit);
}

void merge(Bits done, Bits pending) {
  Start{unsigned((done.size() + 255) / 256), 256}(merge_pending, done, pending);
}

// --- repaired
#include <cuda_runtime.h>
#include <cstdint>

struct Bits {
  unsigned long long* words;
  size_t word_count;
  __host__ __device__ size_t size() const { return word_count * 64; }
  __device__ void unset(size_t bit) { atomicAnd(words + bit / 64, ~(1ull << bit % 64)); }
  __device__ void absorb(const Bits& other) {
    const size_t w = blockIdx.x * blockDim.x + threadIdx.x;
    if (w < word_count && w < other.word_count) words[w] |= other.words[w];
  }
};

struct Start {
  unsigned blocks, threads;
  template <class K, class... A> void operator()(K kernel, A... args) { kernel<<<blocks, threads>>>(args...); }
};

__global__ void merge_pending(Bits done, Bits pending) {
  done.absorb(pending);
}

void merge(Bits done, Bits pending) {
  Start{unsigned((done.size() + 255) / 256), 256}(merge_pending, done, pending);
  cudaMemset(pending.words, 0, pending.word_count * sizeof(unsigned long long));
}
