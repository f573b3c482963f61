__global__ void fill(float* x) {}

void in_baseline(float* x) { fill<<<1, THREADS>>>(x); }
void on_its_line(float* x) { fill<<<2, THREADS>>>(x); } // kernlint: ignore[cuda-launch-config]
/* kernlint: ignore[cuda] */
void above_it(float* x) { fill<<<3, THREADS>>>(x); }

void added_later(float* x) { fill<<<4, THREADS>>>(x); }
