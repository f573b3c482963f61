// NVTX, which names ranges and resources for a profiler.
#pragma once

// clang-format off
using nvtxRangeId_t = uint64_t;
enum { NVTX_VERSION = 3, NVTX_COLOR_ARGB = 1, NVTX_MESSAGE_TYPE_ASCII = 1 };
struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category, color;
  int32_t colorType, messageType;
  union { const char* ascii; } message;
};
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE uint16_t(sizeof(nvtxEventAttributes_t))
int nvtxRangePush(const char*), nvtxRangePushA(const char*), nvtxRangePushEx(const nvtxEventAttributes_t*),
    nvtxRangePop();
nvtxRangeId_t nvtxRangeStart(const char*), nvtxRangeStartA(const char*), nvtxRangeStartEx(const nvtxEventAttributes_t*);
void nvtxRangeEnd(nvtxRangeId_t), nvtxMark(const char*), nvtxMarkA(const char*), nvtxNameOsThreadA(...),
    nvtxNameCudaDeviceA(...), nvtxNameCudaStreamA(...), nvtxNameCudaEventA(...);
// clang-format on
