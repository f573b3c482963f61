#include "analyzer/frameworks/targets.h"

#include "analyzer/python/evaluator/library.h"
#include "analyzer/python/names/bindings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace kernlint {
namespace {

constexpr auto forks = std::to_array<Fork>({
    {"ascend",
     "torch_npu torch.npu triton_ascend triton.language.extra.cann triton.language.extra.ascend "
     "triton.backends.ascend",
     "triton-ascend torch-npu"},
    {"cambricon", "torch_mlu torch.mlu triton.backends.mlu triton.language.extra.mlu", "torch-mlu"},
    {"flagtree", "triton.experimental.tle", "flagtree"},
    {"kunlunxin", "torch_xmlir triton.language.extra.xpu", "torch-xmlir"},
    {"metax", "triton.backends.metax", "metax-triton"},
    {"musa", "torch_musa torch.musa triton.language.extra.musa triton.backends.mtgpu",
     "torch-musa"},
    {"tlx", "tlx triton.tlx triton.language.extra.tlx", "fbtriton"},
    {"xpu", "intel_extension_for_pytorch torch.xpu triton.language.extra.intel",
     "pytorch-triton-xpu triton-xpu", true},
});

const Fork* fork_named(std::string_view name) {
  const auto* found = std::ranges::find(forks, name, &Fork::name);
  return found == forks.end() ? nullptr : found;
}

std::optional<FoundFork> find_imported(const python::ast::Module& tree) {
  for (const Fork& fork : forks) {
    std::optional<FoundFork> found;
    for_each_word(fork.modules, [&](std::string_view module) {
      for (const std::string& imported : python::bindings_of(tree).imports()) {
        if (python::is_under(imported, module))
          found = {&fork, concat("by the import of `", module, '`')};
      }
    });
    if (found)
      return found;
  }
  return std::nullopt;
}

/// By a package or a module that is named for a fork or for its device, as `ops._ascend` and
/// `ops.gather_mlu` are.
std::optional<FoundFork> find_back_end(python::Project& project, const std::string& file) {
  const std::string module = project.module_name(file);
  for (const llvm::StringRef part : llvm::split(llvm::StringRef(module).split('.').second, '.')) {
    const std::string_view word = part.substr(part.rfind('_') + 1);
    const auto* fork = std::ranges::find_if(forks, [&](const Fork& one) {
      return one.name == word || is_one_of(concat("torch.", word), one.modules);
    });
    if (fork != forks.end())
      return FoundFork{fork, concat("by the module `", module, '`'), true};
  }
  return std::nullopt;
}

std::optional<FoundFork> find_required(python::Project& project, const std::string& file) {
  std::optional<FoundFork> found;
  for (const Fork& fork : forks) {
    for_each_word(fork.packages, [&](std::string_view package) {
      const python::Dependency own = project.dependency(package, file);
      if (found || !own.is_present || own.is_optional)
        return;
      // A script that names both picks one when it runs.
      if (own.source != "setup.py" || !project.dependency("triton", file).is_present)
        found = {&fork, concat("by `", own.source, '`')};
    });
  }
  return found;
}

} // namespace

std::optional<Failure> check_target(std::string_view name) {
  static const llvm::Regex device(
      "^(gpu|tpu|sm_[0-9]{2,3}[af]?|gfx[0-9a-f]{3,4}|tpu-v[0-9][a-z]?)$");
  if (fork_named(name) || device.match(name))
    return std::nullopt;
  return Failure{
      concat("unknown target `", name,
             "`; write `gpu`, `tpu`, an architecture such as `sm_90`, `gfx942` or "
             "`tpu-v5e`, or a fork of Triton: ",
             join(forks, ", ", [](const Fork& fork) { return concat('`', fork.name, '`'); }))};
}

std::optional<std::int64_t> shared_memory_of(std::string_view target) {
  constexpr auto kibibytes = std::to_array<std::pair<std::string_view, std::int64_t>>(
      {{"sm_70 sm_72", 96},
       {"sm_75", 64},
       {"sm_80 sm_87", 163},
       {"sm_86 sm_89 sm_120 sm_121", 99},
       {"sm_90 sm_100 sm_103", 227},
       {"gfx906 gfx908 gfx90a gfx942 gfx1030 gfx1100", 64},
       {"gfx950", 160}});
  if (target.starts_with("sm_") && !llvm::isDigit(target.back()))
    target.remove_suffix(1);
  const auto* found = std::ranges::find_if(
      kibibytes, [&](const auto& entry) { return is_one_of(target, entry.first); });
  return found == kibibytes.end() ? std::nullopt : std::optional(found->second << 10U);
}

bool is_tpu(std::string_view target) { return target.starts_with("tpu"); }

bool may_be_nvidia(std::string_view target) { return target == "gpu" || target.starts_with("sm_"); }

std::optional<FoundFork> find_fork(python::Project& project, const std::string& file,
                                   const python::ast::Module* tree) {
  const std::span<const std::string> targets = project.targets(file);
  auto imported = tree ? find_imported(*tree) : std::nullopt;
  if (targets.empty()) {
    const auto own = imported ? imported : find_back_end(project, file);
    return own ? own : find_required(project, file);
  }
  // TLX runs on the usual GPUs, so a target does not rule it out.
  if (imported && imported->fork->name == "tlx")
    return imported;
  if (!std::ranges::all_of(targets, fork_named))
    return std::nullopt;
  const auto closest = std::ranges::max_element(
      targets, {}, [](const std::string& name) { return fork_named(name)->is_close; });
  return FoundFork{fork_named(*closest), "by the targets"};
}

} // namespace kernlint
