// What one file shows that holds for the whole project, and can rule out a fault in another file.
#pragma once

#include "analyzer/source/source_file.h"

namespace kernlint {

struct ProjectFact {
  enum class Kind : std::uint8_t {
    /// No file states it.
    None,
    /// The project teaches the kernel compiler this function or class.
    Implemented,
    /// The same for a function, or a class, that the analysis cannot name.
    UnknownFunctionImplemented,
    UnknownClassImplemented,
    /// A setting lets device code allocate arrays.
    DeviceCodeAllocates,
    /// A setting lets kernels read plain global variables.
    PlainGlobalsAllowed,
    /// The project has a mode in which jitted functions run as plain Python.
    JitMayBeOff,
    /// No target of the project is a GPU.
    HostOnly,
    /// Some decorator may compile this function with parallel loops.
    CompiledInParallel,
    /// This kernel has a launch; a launch with a reducer; a launch whose grid has `axis`.
    Launched,
    LaunchedWithReducer,
    LaunchedWithAxis,
    /// A caller of this launch asserts that a size is a power of two, or a multiple of something.
    RoundSizeAsserted,
    /// A caller of this launch asserts that an extent of its grid is 1.
    SingleBlockAsserted,
    /// A caller of this generalised ufunc passes its output.
    GivenOutput,
  };

  /// A fact about the definition or the launch at `place`.
  static ProjectFact at(Kind kind, Span place, std::uint32_t axis = 0) {
    return {kind, place.file->path(), place.begin, axis};
  }
  ProjectFact about(std::string_view name) const {
    return {kind, subject, offset, axis, std::string(name)};
  }

  Kind kind = Kind::None;
  /// A qualified name, or the path of the file in which `offset` counts.
  std::string subject;
  std::uint32_t offset = 0;
  std::uint32_t axis = 0;
  /// The kernel's parameter that it is about, if it is about one.
  std::string parameter;

  auto operator<=>(const ProjectFact&) const = default;
};

} // namespace kernlint
