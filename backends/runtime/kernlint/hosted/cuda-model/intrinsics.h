#pragma once

#include_next <cuda-model/intrinsics.h>
#include <kernlint/hosted/atomics.h>
#include <kernlint/hosted/maths.h>
#include <kernlint/hosted/warps.h>
