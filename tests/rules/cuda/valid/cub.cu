// Ordinary uses of CUB. Model-labelled: nvcc 12.9 compiles each for sm_90; not run on a GPU.
#include <cub/cub.cuh>

struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

// --- block reductions
template <int Threads>
__global__ void summarise(const float* x, int n, float* sums, int* best) {
  using Sums = cub::BlockReduce<float, Threads, cub::BLOCK_REDUCE_RAKING>;
  using Pair = cub::KeyValuePair<int, float>;
  using Best = cub::BlockReduce<Pair, Threads>;
  __shared__ typename Sums::TempStorage for_sums;
  __shared__ typename Best::TempStorage for_best;
  const int i = blockIdx.x * Threads + threadIdx.x;
  const float item = i < n ? x[i] : 0;
  const float sum = Sums(for_sums).Sum(item);
  const Pair top = Best(for_best).Reduce(Pair(i, item), cub::ArgMax(), Threads);
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = sum;
    best[blockIdx.x] = top.key;
  }
}
void run(const float* x, int n, float* sums, int* best) {
  summarise<128><<<(n + 127) / 128, 128>>>(x, n, sums, best);
}

// --- load, scan and store with a running prefix
struct Running {
  int total;
  __device__ int operator()(int more) { return (total += more) - more; }
};
__global__ void prefix_sums(const int* x, int* y, int n) {
  using Load = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  using Store = cub::BlockStore<int, 128, 4, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } storage;
  Running running{0};
  for (int start = 0; start < n; start += 512) {
    int items[4];
    Load(storage.load).Load(x + start, items, n - start, 0);
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(items, items, running);
    __syncthreads();
    Store(storage.store).Store(y + start, items, n - start);
    __syncthreads();
  }
}
void run(const int* x, int* y, int n) { prefix_sums<<<1, 128>>>(x, y, n); }

// --- each form of a scan
__global__ void scans(int* x) {
  using Scan = cub::BlockScan<int, 64>;
  int item = x[threadIdx.x], items[2] = {item, item}, total;
  Scan().InclusiveSum(item, item, total);
  __syncthreads();
  Scan().InclusiveScan(items, items, cuda::maximum<>{});
  __syncthreads();
  Scan().ExclusiveScan(item, item, 0, cuda::std::plus<int>{}, total);
  __syncthreads();
  Scan().ExclusiveScan(items, items, total, [](int a, int b) { return a ^ b; });
  x[threadIdx.x] = item + items[1];
}
void run(int* x) { scans<<<1, 64>>>(x); }

// --- sorts and the collectives that look at neighbours
#include <cub/block/block_shuffle.cuh>
__global__ void runs(int* x, unsigned* counts) {
  int keys[4], values[4] = {}, heads[4], gaps[4];
  cub::LoadDirectStriped<64>(threadIdx.x, x, keys);
  cub::BlockExchange<int, 64, 4>().StripedToBlocked(keys, keys);
  cub::BlockRadixSort<int, 64, 4, int>().SortDescending(keys, values, 0, 8);
  cub::BlockMergeSort<int, 64, 4>().Sort(keys, Less());
  cub::BlockDiscontinuity<int, 64>().FlagHeads(heads, keys, cuda::std::not_equal_to<>{});
  cub::BlockAdjacentDifference<int, 64>().SubtractLeft(keys, gaps, cuda::std::minus<>{});
  cub::BlockShuffle<int, 64>().Up(heads, heads);
  cub::BlockHistogram<int, 64, 4, 256, cub::BLOCK_HISTO_ATOMIC>().Composite(keys, counts);
  cub::StoreDirectBlocked(threadIdx.x, x, gaps);
}
void run(int* x, unsigned* counts) { runs<<<1, 64>>>(x, counts); }

// --- warp collectives
__global__ void per_warp(int* x, int* sums) {
  using Load = cub::WarpLoad<int, 2, cub::WARP_LOAD_TRANSPOSE>;
  using Sort = cub::WarpMergeSort<int, 2>;
  using Exchange = cub::WarpExchange<int, 2>;
  using Scan = cub::WarpScan<int>;
  using Reduce = cub::WarpReduce<int, 32>;
  using Store = cub::WarpStore<int, 2, cub::WARP_STORE_STRIPED>;
  __shared__ struct {
    Load::TempStorage load;
    Sort::TempStorage sort;
    Exchange::TempStorage exchange;
    Scan::TempStorage scan;
    Reduce::TempStorage reduce;
    Store::TempStorage store;
  } storage[4];
  const int warp = threadIdx.x / 32;
  int items[2];
  Load(storage[warp].load).Load(x + 64 * warp, items);
  Sort(storage[warp].sort).Sort(items, Less());
  Exchange(storage[warp].exchange).BlockedToStriped(items, items);
  Scan(storage[warp].scan).InclusiveSum(items[0], items[0]);
  const int sum = Reduce(storage[warp].reduce).Sum(items[1]);
  Store(storage[warp].store).Store(x + 64 * warp, items);
  if (threadIdx.x % 32 == 0) sums[warp] = sum;
}
void run(int* x, int* sums) { per_warp<<<1, 128>>>(x, sums); }

// --- algorithms over the device
__global__ void number(int* keys, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) keys[i] = n - i;
}
void run(int* keys, int* spare, int* total, int n, cudaStream_t stream) {
  static_assert(CUB_VERSION >= 200000);
  number<<<(n + 255) / 256, 256, 0, stream>>>(keys, n);
  cub::CachingDeviceAllocator allocator(true);
  cub::DoubleBuffer<int> buffer(keys, spare);
  void* scratch = nullptr;
  size_t bytes = 0;
  CubDebugExit(cub::DeviceRadixSort::SortKeys(scratch, bytes, buffer, n, 0, 32, stream));
  allocator.DeviceAllocate(&scratch, bytes, stream);
  cub::DeviceRadixSort::SortKeys(scratch, bytes, buffer, n, 0, 32, stream);
  cub::DeviceReduce::Sum(nullptr, bytes, buffer.Current(), total, n, stream);
  cub::DeviceScan::ExclusiveSum(nullptr, bytes, keys, spare, n, stream);
  cub::DeviceSelect::Unique(nullptr, bytes, keys, spare, total, n, stream);
  allocator.DeviceFree(scratch);
}
