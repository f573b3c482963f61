#include "backends/toolchain/flags.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::backends {
namespace {

void add(std::vector<std::string>& flags, std::string_view words, std::string_view prefix = {}) {
  for_each_word(words, [&](std::string_view word) { flags.push_back(concat(prefix, word)); });
}

} // namespace

std::vector<std::string> common_flags(const Toolchain& toolchain, const std::string& runtime,
                                      int standard) {
  std::vector<std::string> flags{
      concat(toolchain.target == Target::Host ? "-std=gnu++" : "-std=c++",
             std::max(standard, toolchain.standard)),
      "-w", "-I" + runtime};
  llvm::append_range(flags, toolchain.compile_flags);
  // Each function has its own section, so that the linker drops those that the harness never calls.
  // They may need other files. Old versions of `addr2line` cannot read DWARF 5.
  add(flags,
      toolchain.target == Target::Gpu
          ? "-lineinfo --extended-lambda --expt-relaxed-constexpr -Xcompiler=-ffunction-sections"
          : "-O1 -gdwarf-4 -g1 -fwrapv -ffp-contract=off -fno-strict-aliasing -UNDEBUG "
            "-ffunction-sections -fdata-sections");
  return flags;
}

std::vector<std::string> harness_flags(const Toolchain& toolchain, const std::string& runtime) {
  if (toolchain.target == Target::Gpu)
    return {};
  // The hooks that these checks call are in `runtime/kernlint/watch/hooks.cpp`. A harness sets
  // private fields.
  std::vector<std::string> flags{"-fsanitize=thread", "-fno-access-control"};
  add(flags, toolchain.is_clang
                 ? "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-read-before-write"
                 : "--param=tsan-distinguish-volatile=1");
  if (toolchain.target == Target::Kokkos) {
    flags.insert(flags.end(), {"-idirafter", runtime + "/mobula"});
    return flags;
  }
  // nvcc takes a conversion in braces that narrows.
  add(flags, toolchain.is_clang ? "-fsanitize=array-bounds -Wno-c++11-narrowing"
                                : "-fsanitize=bounds -Wno-narrowing -fpermissive");
  add(flags, "-fsanitize=alignment,shift-exponent");
  add(flags, "hosted models", concat("-I", runtime, "/kernlint/"));
  return flags;
}

std::vector<std::string> link_flags(const Toolchain& toolchain) {
  if (toolchain.target == Target::Gpu)
    return {"-Xlinker=--gc-sections"};
  std::vector<std::string> flags{"-no-pie", "-Wl,--gc-sections", "-pthread"};
  add(flags,
      "memcpy memmove memset pthread_mutex_lock pthread_mutex_unlock __cxa_guard_acquire "
      "__cxa_guard_release",
      "-Wl,--wrap=");
  llvm::append_range(flags, toolchain.link_flags);
  return flags;
}

} // namespace kernlint::backends
