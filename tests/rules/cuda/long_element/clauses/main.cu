// Model-labelled.
#include <torch/extension.h>

__global__ void clear(int64_t* ids) { ids[threadIdx.x] = 0; }

// --- a pointer, an item and an accessor
__global__ void fill(torch::PackedTensorAccessor32<long, 1> ids) { ids[threadIdx.x] = 0; }  // note: cuda-long-element
long first(torch::Tensor ids) {
  const long* data = ids.data_ptr<long>();  // note: cuda-long-element
  return data[0] + ids[1].item<long>();  // note: cuda-long-element
}

// --- `int64_t`, and a template that gets `long`
template <class Index>
Index first(torch::Tensor ids) { return ids.data_ptr<Index>()[0]; }
long both(torch::Tensor ids) { return ids.data_ptr<int64_t>()[1] + first<int64_t>(ids); }

// --- another template
std::vector<long> lengths(torch::Tensor ids) { return std::vector<long>(ids.dim()); }
