// A count is rounded down with & ~2 for a loop that handles four at a time, so the loop reads
// shared slots that were not filled.
// Model-labelled.
// After https://github.com/open-mmlab/mmcv/commit/210090075e8db9bcc06aae7a59d3507b6ed18816

// --- faulty
#include <cuda_runtime.h>

template <class T>
__global__ void nearest_gap(const T* queries, int query_count, const T* marks, int mark_count, T* gaps) {
  __shared__ T staged[512];
  const int q = blockIdx.x * blockDim.x + threadIdx.x;
  const T at = q < query_count ? queries[q] : T(0);
  T best = 1e30f;
  for (int from = 0; from < mark_count; from += 512) {
    const int have = min(mark_count - from, 512);
    for (int k = threadIdx.x; k < have; k += blockDim.x) staged[k] = marks[from + k];
    __syncthreads();
    const int whole = have & ~2;  // warning: cuda-wrong-rounding
    for (int k = 0; k < whole; k += 4)
      for (int u = 0; u < 4; ++u) best = min(best, abs(staged[k + u] - at));
    for (int k = whole; k < have; ++k) best = min(best, abs(staged[k] - at));
    __syncthreads();
  }
  if (q < query_count) gaps[q] = best;
}

void gaps_of(const float* queries, int query_count, const float* marks, int mark_count, float* gaps) {
  nearest_gap<<<(query_count + 127) / 128, 128>>>(queries, query_count, marks, mark_count, gaps);
}

// --- repaired
#include <cuda_runtime.h>

template <class T>
__global__ void nearest_gap(const T* queries, int query_count, const T* marks, int mark_count, T* gaps) {
  __shared__ T staged[512];
  const int q = blockIdx.x * blockDim.x + threadIdx.x;
  const T at = q < query_count ? queries[q] : T(0);
  T best = 1e30f;
  for (int from = 0; from < mark_count; from += 512) {
    const int have = min(mark_count - from, 512);
    for (int k = threadIdx.x; k < have; k += blockDim.x) staged[k] = marks[from + k];
    __syncthreads();
    const int whole = have & ~3;
    for (int k = 0; k < whole; k += 4)
      for (int u = 0; u < 4; ++u) best = min(best, abs(staged[k + u] - at));
    for (int k = whole; k < have; ++k) best = min(best, abs(staged[k] - at));
    __syncthreads();
  }
  if (q < query_count) gaps[q] = best;
}

void gaps_of(const float* queries, int query_count, const float* marks, int mark_count, float* gaps) {
  nearest_gap<<<(query_count + 127) / 128, 128>>>(queries, query_count, marks, mark_count, gaps);
}
