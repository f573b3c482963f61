#include <torch/extension.h>

__global__ void clear(int64_t* ids) { ids[threadIdx.x] = 0; }

int64_t first(torch::Tensor ids) { return ids.data_ptr<int64_t>()[0] + ids[1].item<int64_t>(); }
