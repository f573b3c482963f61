// Complex numbers and mathematical constants.
#pragma once

// clang-format off
using cuFloatComplex = float2;
using cuComplex = float2;
using cuDoubleComplex = double2;
float2 make_cuComplex(float, float), make_cuFloatComplex(float, float), cuCaddf(float2, float2),
    cuCsubf(float2, float2), cuCmulf(float2, float2), cuCdivf(float2, float2), cuConjf(float2),
    cuCfmaf(float2, float2, float2), cuComplexDoubleToFloat(double2);
double2 make_cuDoubleComplex(double, double), cuCadd(double2, double2), cuCsub(double2, double2),
    cuCmul(double2, double2), cuCdiv(double2, double2), cuConj(double2),
    cuCfma(double2, double2, double2), cuComplexFloatToDouble(float2);
float cuCrealf(float2), cuCimagf(float2), cuCabsf(float2);
double cuCreal(double2), cuCimag(double2), cuCabs(double2);
// clang-format on

#define CUDART_PI M_PI
#define CUDART_PI_F float(M_PI)
#define CUDART_PIO2_F float(M_PI_2)
#define CUDART_PIO4_F float(M_PI_4)
#define CUDART_SQRT_HALF_F float(M_SQRT1_2)
#define CUDART_SQRT_TWO_F float(M_SQRT2)
#define CUDART_L2E_F float(M_LOG2E)
#define CUDART_LN2_F float(M_LN2)
#define CUDART_INF HUGE_VAL
#define CUDART_INF_F HUGE_VALF
#define CUDART_NAN double(NAN)
#define CUDART_NAN_F NAN
#define CUDART_MAX_NORMAL_F FLT_MAX
