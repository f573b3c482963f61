// Model-labelled.
struct Matrix {
  float* data;
  long shape[2];
};
__global__ void clear(float* x) { x[blockIdx.y * 32L + threadIdx.x] = 0; }

// --- the rows are the grid's y
void run(const Matrix* m) { clear<<<dim3(1, m->shape[0]), 32>>>(m->data); }  // note: cuda-grid-limit

// --- a test of the same element limits them
void run(const Matrix* m) {
  if (m->shape[0] <= 65535)
    clear<<<dim3(1, m->shape[0]), 32>>>(m->data);
}

// --- a pointer that has been followed is not null
void run(const Matrix* m) {
  float* data = m->data;
  const long rows = m ? m->shape[0] : 0;
  clear<<<dim3(1, rows), 32>>>(data);  // note: cuda-grid-limit
}
