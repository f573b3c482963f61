// cuRAND's device side.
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
// clang-format on
