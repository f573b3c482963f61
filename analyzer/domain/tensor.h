// An array in memory, as a launch passes it: from NumPy, JAX or PyTorch, in Python or in C++.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/domain/shape.h"

namespace kernlint {

enum class Device : std::uint8_t { Unknown, Host, Accelerator };

/// What memory holds when a kernel starts: nothing yet, or what the host has filled it with.
enum class Contents : std::uint8_t { Unknown, Unwritten, Filled };

struct Tensor {
  /// Both count elements.
  struct Axis {
    Size extent;
    Size stride;
  };

  DType dtype;
  Device device = Device::Unknown;
  /// The extents of its last axes, as far as they are known. With a known rank, of all axes.
  Shape extents;
  /// The number of its elements.
  Size count = Size::unknown();
  /// It is known to be dense and in row-major order.
  bool is_contiguous = false;
  /// The host has made it longer, perhaps to a whole number of tiles.
  bool is_padded = false;
  /// The axes whose strides the code has asked for.
  std::vector<Axis> strided_axes;

  /// The axes of `extents`, with the strides that they have if it is contiguous.
  std::vector<Axis> dense_axes() const {
    std::vector<Axis> axes(extents.size());
    Size stride = 1;
    for (std::size_t axis = extents.size(); axis-- > 0; stride = stride * extents[axis])
      axes[axis] = {extents[axis], stride};
    return axes;
  }
};

} // namespace kernlint
