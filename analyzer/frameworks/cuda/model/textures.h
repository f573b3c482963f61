// Texture and surface objects.
#pragma once

// clang-format off
enum cudaChannelFormatKind { cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned,
                             cudaChannelFormatKindFloat, cudaChannelFormatKindNone };
enum cudaResourceType { cudaResourceTypeArray, cudaResourceTypeMipmappedArray, cudaResourceTypeLinear,
                        cudaResourceTypePitch2D };
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror,
                              cudaAddressModeBorder };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };
using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
struct cudaChannelFormatDesc { int x, y, z, w; cudaChannelFormatKind f; };
struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct { cudaArray_t array; } array;
    struct { cudaMipmappedArray_t mipmap; } mipmap;
    struct { void* devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
    struct { void* devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
  } res;
};
struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode, mipmapFilterMode;
  cudaTextureReadMode readMode;
  int sRGB, normalizedCoords;
  unsigned maxAnisotropy;
  float borderColor[4], mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int, cudaChannelFormatKind);
cudaError_t cudaGetChannelDesc(...), cudaCreateTextureObject(...), cudaDestroyTextureObject(...),
    cudaCreateSurfaceObject(...), cudaDestroySurfaceObject(...);

#define KERNLINT_FETCH(name)                                                                       \
  template <class T> T name(unsigned long long, ...);                                              \
  template <class T> void name(T*, unsigned long long, ...);
KERNLINT_FETCH(tex1Dfetch) KERNLINT_FETCH(tex1D) KERNLINT_FETCH(tex2D) KERNLINT_FETCH(tex3D)
KERNLINT_FETCH(tex1DLod) KERNLINT_FETCH(tex2DLod) KERNLINT_FETCH(tex3DLod) KERNLINT_FETCH(tex2DGrad)
KERNLINT_FETCH(tex1DLayered) KERNLINT_FETCH(tex2DLayered) KERNLINT_FETCH(tex2Dgather)
KERNLINT_FETCH(texCubemap) KERNLINT_FETCH(texCubemapLayered) KERNLINT_FETCH(surf1Dread)
KERNLINT_FETCH(surf2Dread) KERNLINT_FETCH(surf3Dread) KERNLINT_FETCH(surf2DLayeredread)
void surf1Dwrite(...), surf2Dwrite(...), surf3Dwrite(...), surf2DLayeredwrite(...);
// clang-format on
