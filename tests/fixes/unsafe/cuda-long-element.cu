#include <torch/extension.h>

__global__ void clear(int64_t* ids) { ids[threadIdx.x] = 0; }

int64_t first(torch::Tensor ids) { return ids.data_ptr<long>()[0] + ids[1].item<long int>(); }
