unsigned* make_bins(int count) {
  unsigned* bins;
  cudaMalloc(&bins, (count + 1) * sizeof(unsigned));
  cudaMemset(bins, 0, (count + 1) * sizeof(unsigned int));
  return bins;
}
