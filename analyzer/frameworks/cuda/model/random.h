// cuRAND, on the device and on the host.
#pragma once

// clang-format off
#define KERNLINT_GENERATOR(name) struct name { unsigned state[12]; }; using name##_t = name;
KERNLINT_GENERATOR(curandStateXORWOW) KERNLINT_GENERATOR(curandStatePhilox4_32_10)
KERNLINT_GENERATOR(curandStateMRG32k3a) KERNLINT_GENERATOR(curandStateSobol32)
KERNLINT_GENERATOR(curandStateSobol64) KERNLINT_GENERATOR(curandStateScrambledSobol32)
KERNLINT_GENERATOR(curandStateScrambledSobol64)
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandDirectionVectors32_t = unsigned[32];
using curandDirectionVectors64_t = unsigned long long[64];

void curand_init(...), skipahead(...), skipahead_sequence(...);
unsigned curand(void*), curand_poisson(void*, double);
uint4 curand4(void*);
float curand_uniform(void*), curand_normal(void*), curand_log_normal(void*, float, float);
float2 curand_normal2(void*);
float4 curand_uniform4(void*), curand_normal4(void*);
double curand_uniform_double(void*), curand_normal_double(void*);
double2 curand_uniform2_double(void*), curand_normal2_double(void*);
double4 curand_uniform4_double(void*), curand_normal4_double(void*);
double curand_log_normal_double(void*, double, double);
uint4 curand_Philox4x32_10(uint4, uint2), curand_poisson4(void*, double);

using curandGenerator_t = struct curandGenerator_st*;
#define CURAND_H_
enum curandStatus {
  CURAND_STATUS_SUCCESS, CURAND_STATUS_VERSION_MISMATCH = 100, CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201, CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED, CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999,
};
using curandStatus_t = curandStatus;
// The values of these do not matter to a check, and are not the real ones.
enum curandRngType_t {
  CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A,
  CURAND_RNG_PSEUDO_MTGP32, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10,
  CURAND_RNG_QUASI_DEFAULT, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64,
};
enum curandOrdering_t {
  CURAND_ORDERING_PSEUDO_BEST, CURAND_ORDERING_PSEUDO_DEFAULT, CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY, CURAND_ORDERING_QUASI_DEFAULT,
};
enum curandDirectionVectorSet_t {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6,
};
curandStatus_t curandCreateGenerator(...), curandCreateGeneratorHost(...),
    curandDestroyGenerator(...), curandSetStream(...), curandSetPseudoRandomGeneratorSeed(...),
    curandSetGeneratorOffset(...), curandSetGeneratorOrdering(...),
    curandSetQuasiRandomGeneratorDimensions(...), curandGenerate(...), curandGenerateSeeds(...),
    curandGenerateLongLong(...), curandGenerateUniform(...), curandGenerateUniformDouble(...),
    curandGenerateNormal(...), curandGenerateNormalDouble(...), curandGenerateLogNormal(...),
    curandGeneratePoisson(...), curandGetDirectionVectors32(...), curandGetDirectionVectors64(...),
    curandGetScrambleConstants32(...), curandGetScrambleConstants64(...);
// clang-format on
