// Ordinary uses of Thrust. Model-labelled: nvcc 12.9 compiles each for sm_90 with
// --extended-lambda; not run on a GPU.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>

__global__ void twice(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

// --- vectors and pointers
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <vector>
float run(const std::vector<float>& input) {
  thrust::device_vector<float> x = input, y(x.begin(), x.end()), zeros(8, 0);
  const int n = x.size();
  twice<<<(n + 255) / 256, 256>>>(thrust::raw_pointer_cast(x.data()), n);
  twice<<<(n + 255) / 256, 256>>>(y.data().get(), n);
  twice<<<1, 8>>>(thrust::raw_pointer_cast(&zeros[0]), 8);
  thrust::device_ptr<float> spare = thrust::device_malloc<float>(n);
  thrust::copy(x.begin(), x.end(), spare);
  thrust::device_free(spare);
  thrust::host_vector<float> back = x;
  back.push_back(y[0]);
  x = back;
  return back[0] + *(x.end() - 1);
}

// --- algorithms
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/extrema.h>
#include <thrust/remove.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
float run(float* raw, int n, cudaStream_t stream) {
  using namespace thrust::placeholders;
  const auto policy = thrust::cuda::par.on(stream);
  const thrust::device_ptr<float> x = thrust::device_pointer_cast(raw);
  thrust::device_vector<int> order(n);
  thrust::sequence(order.begin(), order.end());
  thrust::sort_by_key(policy, x, x + n, order.begin(), thrust::greater<float>());
  thrust::transform(x, x + n, x, 2 * _1 + 1);
  order.erase(thrust::remove_if(order.begin(), order.end(), _1 < 3), order.end());
  const auto ends = thrust::minmax_element(thrust::device, x, x + n);
  const int at = thrust::lower_bound(order.begin(), order.end(), 5) - order.begin();
  const auto square = [] __host__ __device__(float a) { return a * a; };
  const float norm = thrust::transform_reduce(x, x + n, square, 0.f, thrust::plus<float>());
  twice<<<(n + 255) / 256, 256, 0, stream>>>(raw, n);
  return *ends.second + at + norm + thrust::reduce(x, x + n) + thrust::count(policy, x, x + n, 1.f);
}

// --- iterators
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
struct Row {
  __host__ __device__ int operator()(int i) const { return i / 4; }
};
int run(thrust::device_vector<float>& x, thrust::device_vector<float>& sums) {
  const thrust::counting_iterator<int> zero(0);
  const auto rows = thrust::make_transform_iterator(zero, Row());
  const auto ends = thrust::reduce_by_key(rows, rows + x.size(), x.begin(),
                                          thrust::make_discard_iterator(), sums.begin());
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(
      x.begin(), thrust::make_permutation_iterator(sums.begin(), rows), thrust::make_constant_iterator(2)));
  thrust::for_each_n(pairs, x.size(), [] __device__(thrust::tuple<float&, float&, int> item) {
    thrust::get<0>(item) /= thrust::get<1>(item) * thrust::get<2>(item);
  });
  return ends.second - sums.begin();
}

// --- complex and random numbers in a kernel
#include <thrust/complex.h>
#include <thrust/random.h>
__global__ void rotate(thrust::complex<float>* z, float* lengths) {
  thrust::default_random_engine engine(7);
  engine.discard(threadIdx.x);
  thrust::uniform_real_distribution<float> angle(0, 6.28f);
  const auto turned = z[threadIdx.x] * thrust::polar(1.f, angle(engine)) + 1.f;
  z[threadIdx.x] = thrust::conj(turned) / 2;
  lengths[threadIdx.x] = thrust::abs(turned) + turned.real();
}
void run(thrust::complex<float>* z, float* lengths) { rotate<<<1, 64>>>(z, lengths); }
