// Only the odd lanes vote, with a mask that names only them. Then the whole warp shuffles.
__global__ void vote_then_shuffle(int* out) {
  const int lane = threadIdx.x;
  const unsigned odd = __ballot_sync(0xffffffff, lane % 2);
  int vote = 0;
  if (lane % 2 == 1)
    vote = __all_sync(odd, lane > 0);
  vote = __shfl_sync(0xffffffff, vote, 1);
  __syncthreads();
  out[lane] = vote;
}

void run(int* out) { vote_then_shuffle<<<1, 32>>>(out); }
