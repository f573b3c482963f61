// hipCUB, which is CUB under another name.
#pragma once

#include <cuda-model/cub_device.h>
#include <cuda-model/hip.h>

namespace hipcub = cub;
