#include "backends/harness/host_headers.h"

#include "analyzer/cpp/project/opaque.h"
#include "analyzer/frameworks/cpp_frameworks.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::backends {
namespace {

constexpr std::string_view python_prelude = R"(#include <math.h>
#include <stdint.h>
#include <cuda-model/language.h>
#include <cuda-model/intrinsics.h>
)";

bool is_in_modelled_folder(std::string_view header) {
  bool is_in = false;
  for (const CppFramework* framework : cpp_frameworks()) {
    for (const CppFramework::Header& stand_in : framework->stand_ins)
      for_each_word(stand_in.name, [&](std::string_view name) {
        is_in |= name.ends_with('/') && header.starts_with(name);
      });
  }
  return is_in;
}

} // namespace

const std::map<std::string, std::string>& model_headers() {
  static const auto headers = [] {
    std::map<std::string, std::string> all;
    for (const CppFramework* framework : cpp_frameworks()) {
      for (const CppFramework::Header& model : framework->models)
        all.emplace(model.name, model.text);
      for (const CppFramework::Header& stand_in : framework->stand_ins)
        for_each_word(stand_in.name, [&](std::string_view name) {
          if (!name.ends_with('/'))
            all.emplace(name, concat(stand_in.text, '\n'));
        });
    }
    return all;
  }();
  return headers;
}

std::string host_prelude(const driver::Evaluation* unit, ir::Warp warp) {
  std::string text = concat("#define KERNLINT_ON_HOST\n#define KERNLINT_WAVEFRONT ", warp.size,
                            '\n', warp.is_in_lockstep ? "#define KERNLINT_WIDE_MASKS\n" : "");
  // The analysis's prelude also has lines that only Clang's CUDA needs.
  for (const llvm::StringRef line : llvm::split(unit ? unit->prelude : python_prelude, '\n'))
    text += line.starts_with("#include") ? line.str() + '\n' : "";
  return concat(text, unit ? "#include <cuda-model/half.h>\n#include <cuda-model/groups.h>\n" : "",
                "#include <kernlint/hosted/launch.h>\n");
}

std::string host_includes(const driver::Evaluation& unit) {
  std::string text;
  for (const std::string& header : unit.listing.libraries)
    text += header == cpp::opaque_header || is_in_modelled_folder(header)
                ? ""
                : concat("#include <", header, ">\n");
  return text;
}

} // namespace kernlint::backends
