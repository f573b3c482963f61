// Barriers, atomics, warp primitives and the maths that the standard library lacks.
#pragma once

// clang-format off
void __syncthreads(), __threadfence(), __threadfence_block(), __threadfence_system(),
    __nanosleep(unsigned), __brkpt();
[[noreturn]] void __trap();
int __syncthreads_or(int), __syncthreads_and(int), __syncthreads_count(int);
long long clock64();

#ifndef KERNLINT_ON_HOST
void __syncwarp(unsigned = 0xffffffff);
int __all_sync(unsigned, int), __any_sync(unsigned, int), __uni_sync(unsigned, int), __all(int), __any(int);
unsigned __ballot_sync(unsigned, int), __ballot(int), __activemask();
template <class T> unsigned __match_any_sync(unsigned, T);
template <class T> unsigned __match_all_sync(unsigned, T, int*);
#define KERNLINT_SHUFFLE(name)                                                                     \
  template <class T> T name(T, int, int = warpSize);                                               \
  template <class T> T name##_sync(unsigned, T, int, int = warpSize);
KERNLINT_SHUFFLE(__shfl) KERNLINT_SHUFFLE(__shfl_up) KERNLINT_SHUFFLE(__shfl_down) KERNLINT_SHUFFLE(__shfl_xor)
#define KERNLINT_WARP_REDUCE(op) template <class T> T __reduce_##op##_sync(unsigned, T);
KERNLINT_WARP_REDUCE(add) KERNLINT_WARP_REDUCE(min) KERNLINT_WARP_REDUCE(max)
KERNLINT_WARP_REDUCE(and) KERNLINT_WARP_REDUCE(or) KERNLINT_WARP_REDUCE(xor)
#endif

namespace kernlint_model {
template <class T> struct Same { using type = T; };
template <class T> using Like = typename Same<T>::type;
} // namespace kernlint_model
#define KERNLINT_ATOMIC(name, ...)                                                                 \
  template <class T> T name(T*, __VA_ARGS__);                                                      \
  template <class T> T name##_block(T*, __VA_ARGS__);                                              \
  template <class T> T name##_system(T*, __VA_ARGS__);
#define KERNLINT_UPDATE(name) KERNLINT_ATOMIC(name, kernlint_model::Like<T>)
KERNLINT_UPDATE(atomicAdd) KERNLINT_UPDATE(atomicSub) KERNLINT_UPDATE(atomicExch)
KERNLINT_UPDATE(atomicMin) KERNLINT_UPDATE(atomicMax) KERNLINT_UPDATE(atomicInc)
KERNLINT_UPDATE(atomicDec) KERNLINT_UPDATE(atomicAnd) KERNLINT_UPDATE(atomicOr)
KERNLINT_UPDATE(atomicXor) KERNLINT_ATOMIC(atomicCAS, kernlint_model::Like<T>, kernlint_model::Like<T>)

// These take a memory order and then a thread scope.
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE,
       __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER,
       __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };
#define KERNLINT_ORDERED(Result, name, ...)                                                        \
  template <class T> Result __nv_atomic_##name(__VA_ARGS__, int, int = __NV_THREAD_SCOPE_SYSTEM);
#define KERNLINT_ORDERED_UPDATE(name)                                                              \
  KERNLINT_ORDERED(T, fetch_##name, T*, kernlint_model::Like<T>)                                   \
  KERNLINT_ORDERED(void, name, T*, kernlint_model::Like<T>)
KERNLINT_ORDERED_UPDATE(add) KERNLINT_ORDERED_UPDATE(sub) KERNLINT_ORDERED_UPDATE(min)
KERNLINT_ORDERED_UPDATE(max) KERNLINT_ORDERED_UPDATE(and) KERNLINT_ORDERED_UPDATE(or)
KERNLINT_ORDERED_UPDATE(xor) KERNLINT_ORDERED(void, load, const T*, T*) KERNLINT_ORDERED(T, load_n, const T*)
KERNLINT_ORDERED(void, store, T*, T*) KERNLINT_ORDERED(void, store_n, T*, kernlint_model::Like<T>)
KERNLINT_ORDERED(void, exchange, T*, T*, T*) KERNLINT_ORDERED(T, exchange_n, T*, kernlint_model::Like<T>)
KERNLINT_ORDERED(bool, compare_exchange, T*, T*, T*, bool, int)
KERNLINT_ORDERED(bool, compare_exchange_n, T*, T*, kernlint_model::Like<T>, bool, int)
void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);

// Thread block clusters.
dim3 __clusterDim(), __clusterRelativeBlockIdx(), __clusterGridDimInClusters(), __clusterIdx();
unsigned __clusterDimIsSpecified(), __clusterRelativeBlockRank(), __clusterSizeInBlocks(),
    __cluster_query_shared_rank(const void*), __isCtaShared(const void*), __isClusterShared(const void*);
void __cluster_barrier_arrive(), __cluster_barrier_arrive_relaxed(), __cluster_barrier_wait(),
    __threadfence_cluster(), *__cluster_map_shared_rank(const void*, unsigned);

#define KERNLINT_LOAD(name) template <class T> T name(const T*);
#define KERNLINT_STORE(name) template <class T> void name(T*, kernlint_model::Like<T>);
KERNLINT_LOAD(__ldg) KERNLINT_LOAD(__ldca) KERNLINT_LOAD(__ldcg) KERNLINT_LOAD(__ldcs)
KERNLINT_LOAD(__ldlu) KERNLINT_LOAD(__ldcv)
KERNLINT_STORE(__stwb) KERNLINT_STORE(__stcg) KERNLINT_STORE(__stcs) KERNLINT_STORE(__stwt)
#define KERNLINT_SPACE(name, Name)                                                                 \
  size_t __cvta_generic_to_##name(const void*);                                                    \
  void* __cvta_##name##_to_generic(size_t);                                                        \
  unsigned __is##Name(const void*);
KERNLINT_SPACE(shared, Shared) KERNLINT_SPACE(global, Global) KERNLINT_SPACE(local, Local)
KERNLINT_SPACE(constant, Constant) KERNLINT_SPACE(grid_constant, GridConstant)
void __pipeline_memcpy_async(void*, const void*, size_t, size_t = 0), __pipeline_commit(),
    __pipeline_wait_prior(size_t), cudaGridDependencySynchronize(),
    cudaTriggerProgrammaticLaunchCompletion();

#define KERNLINT_EXTREMES(Result, Left, Right) Result min(Left, Right), max(Left, Right);
#define KERNLINT_INTEGER_EXTREMES(T)                                                               \
  KERNLINT_EXTREMES(T, T, T) KERNLINT_EXTREMES(unsigned T, unsigned T, unsigned T)                 \
  KERNLINT_EXTREMES(unsigned T, T, unsigned T) KERNLINT_EXTREMES(unsigned T, unsigned T, T)
KERNLINT_INTEGER_EXTREMES(int) KERNLINT_INTEGER_EXTREMES(long) KERNLINT_INTEGER_EXTREMES(long long)
KERNLINT_EXTREMES(float, float, float) KERNLINT_EXTREMES(double, double, double)
KERNLINT_EXTREMES(double, float, double) KERNLINT_EXTREMES(double, double, float)
unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
long long llmin(long long, long long), llmax(long long, long long);
unsigned long long ullmin(unsigned long long, unsigned long long), ullmax(unsigned long long, unsigned long long);

int __popc(unsigned), __popcll(unsigned long long), __clz(int), __clzll(long long), __ffs(int),
    __ffsll(long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int),
    __dp4a(...), __dp2a_lo(...), __dp2a_hi(...), __float_as_int(float), __double2hiint(double),
    __double2loint(double);
unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned), __fns(unsigned, unsigned, int),
    __byte_perm(unsigned, unsigned, unsigned), __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned), __float_as_uint(float), __uhadd(unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_rc(unsigned, unsigned, unsigned),
    __urhadd(unsigned, unsigned), __nv_bswap32(unsigned);
unsigned short __nv_bswap16(unsigned short);
unsigned long long __nv_bswap64(unsigned long long);

// These work on the two halves or the four bytes of a word.
#define KERNLINT_PACKED(name) unsigned __v##name##2(...), __v##name##4(...);
KERNLINT_PACKED(abs) KERNLINT_PACKED(absss) KERNLINT_PACKED(neg) KERNLINT_PACKED(negss)
KERNLINT_PACKED(add) KERNLINT_PACKED(addss) KERNLINT_PACKED(addus) KERNLINT_PACKED(sub)
KERNLINT_PACKED(subss) KERNLINT_PACKED(subus) KERNLINT_PACKED(avgs) KERNLINT_PACKED(avgu)
KERNLINT_PACKED(haddu) KERNLINT_PACKED(absdiffs) KERNLINT_PACKED(absdiffu) KERNLINT_PACKED(sads)
KERNLINT_PACKED(sadu) KERNLINT_PACKED(maxs) KERNLINT_PACKED(maxu) KERNLINT_PACKED(mins)
KERNLINT_PACKED(minu) KERNLINT_PACKED(cmpeq) KERNLINT_PACKED(cmpne) KERNLINT_PACKED(cmpges)
KERNLINT_PACKED(cmpgeu) KERNLINT_PACKED(cmpgts) KERNLINT_PACKED(cmpgtu) KERNLINT_PACKED(cmples)
KERNLINT_PACKED(cmpleu) KERNLINT_PACKED(cmplts) KERNLINT_PACKED(cmpltu) KERNLINT_PACKED(seteq)
KERNLINT_PACKED(setne) KERNLINT_PACKED(setges) KERNLINT_PACKED(setgeu) KERNLINT_PACKED(setgts)
KERNLINT_PACKED(setgtu) KERNLINT_PACKED(setles) KERNLINT_PACKED(setleu) KERNLINT_PACKED(setlts)
KERNLINT_PACKED(setltu)
// Minima and maxima of three values, of a sum, or with a flag for which one won.
#define KERNLINT_FUSED(name)                                                                       \
  int __vi##name##_s32(...), __vi##name##_s32_relu(...);                                           \
  unsigned __vi##name##_u32(...), __vi##name##_s16x2(...), __vi##name##_u16x2(...), __vi##name##_s16x2_relu(...);
KERNLINT_FUSED(max3) KERNLINT_FUSED(min3) KERNLINT_FUSED(addmax) KERNLINT_FUSED(addmin)
int __vimax_s32_relu(...), __vimin_s32_relu(...), __vibmax_s32(...), __vibmin_s32(...);
unsigned __vimax_s16x2_relu(...), __vimin_s16x2_relu(...), __vibmax_u32(...), __vibmin_u32(...),
    __vibmax_s16x2(...), __vibmin_s16x2(...), __vibmax_u16x2(...), __vibmin_u16x2(...);

long long __mul64hi(long long, long long), __double_as_longlong(double);
unsigned long long __umul64hi(unsigned long long, unsigned long long), __brevll(unsigned long long);
float __int_as_float(int), __uint_as_float(unsigned), __fdividef(float, float), fdividef(float, float),
    __saturatef(float), __frsqrt_rn(float), rsqrtf(float), rsqrt(float), rcbrtf(float), sinpif(float),
    cospif(float), erfinvf(float), erfcinvf(float), erfcxf(float), normcdff(float), normcdfinvf(float),
    rhypotf(float, float), norm3df(float, float, float), rnorm3df(float, float, float);
double __longlong_as_double(long long), __hiloint2double(int, int), rsqrt(double), rcbrt(double),
    sinpi(double), cospi(double), erfinv(double), erfcinv(double), erfcx(double), normcdf(double),
    normcdfinv(double), rhypot(double, double), norm3d(double, double, double);
#define KERNLINT_MATHS(T, f)                                                                       \
  T norm4d##f(T, T, T, T), rnorm4d##f(T, T, T, T), norm##f(int, const T*), rnorm##f(int, const T*), \
      cyl_bessel_i0##f(T), cyl_bessel_i1##f(T);
KERNLINT_MATHS(float, f) KERNLINT_MATHS(double, )
double rnorm3d(double, double, double), fdivide(double, double);
void sincospif(float, float*, float*), sincospi(double, double*, double*), sincos(float, float*, float*);
// The C library declares these too, where it is glibc.
#ifndef __GLIBC__
float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float), __sinf(float),
    __cosf(float), __tanf(float), __tanhf(float), __powf(float, float);
void __sincosf(float, float*, float*), sincosf(float, float*, float*), sincos(double, double*, double*);
#endif

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };
#define KERNLINT_ROUNDED(Result, name, ...)                                                        \
  Result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__);
#define KERNLINT_ARITHMETIC(T, p)                                                                  \
  KERNLINT_ROUNDED(T, p##add, T, T) KERNLINT_ROUNDED(T, p##sub, T, T) KERNLINT_ROUNDED(T, p##mul, T, T) \
  KERNLINT_ROUNDED(T, p##div, T, T) KERNLINT_ROUNDED(T, p##rcp, T) KERNLINT_ROUNDED(T, p##sqrt, T) \
  KERNLINT_ROUNDED(int, __##T##2int, T) KERNLINT_ROUNDED(unsigned, __##T##2uint, T)                \
  KERNLINT_ROUNDED(long long, __##T##2ll, T) KERNLINT_ROUNDED(unsigned long long, __##T##2ull, T)  \
  KERNLINT_ROUNDED(T, __int2##T, int) KERNLINT_ROUNDED(T, __uint2##T, unsigned)                    \
  KERNLINT_ROUNDED(T, __ll2##T, long long) KERNLINT_ROUNDED(T, __ull2##T, unsigned long long)
KERNLINT_ARITHMETIC(float, __f) KERNLINT_ARITHMETIC(double, __d)
KERNLINT_ROUNDED(float, __fmaf, float, float, float) KERNLINT_ROUNDED(double, __fma, double, double, double)
KERNLINT_ROUNDED(float, __double2float, double) KERNLINT_ROUNDED(float, __fmaf_ieee, float, float, float)
    // clang-format on
