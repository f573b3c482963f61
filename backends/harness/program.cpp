#include "backends/harness/program.h"

#include "analyzer/driver/cpp/plan.h"
#include "analyzer/source/files/path.h"
#include "backends/python/translate.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::backends {
namespace {

constexpr RuntimeFile files[] = {
#include <models/runtime.inc>
};

constexpr std::string_view hide_main = "#define main kernlint_hidden_main\n";

constexpr std::string_view kokkos_main = R"(
int main(int count, char** words) {
  kernlint::read_command_line(count, words);
  Kokkos::initialize();
  kernlint::run_in_both_orders(run);
}
)";

constexpr std::string_view cuda_main = R"(
int main(int count, char** words) {
  kernlint::read_command_line(count, words);
  kernlint::require_device();
  run();
  kernlint::finish();
}
)";

std::string name_for(const SourceFile& file, std::string_view kernel = {}) {
  constexpr std::size_t max_length = 60;
  const std::string_view stem = file_name(file.path());
  const std::string name =
      concat(stem.substr(0, stem.rfind('.')), kernel.empty() ? "" : "_", kernel);
  return join(name.substr(0, max_length), "",
              [](char letter) { return llvm::isAlnum(letter) ? letter : '_'; });
}

std::string names_of(const ir::Entry& entry) {
  return join(entry.inputs, "", [](const ir::Input& input) { return ", " + quoted(input.name); });
}

/// The user's macros and `using` lines come before it, so it names little.
std::string run_function(const std::string& body) {
  return concat("#undef main\n#line 1 \"harness\"\nstatic void kernlint_run() {\n", body,
                "}\n#define run kernlint_run\n");
}

} // namespace

std::string Program::text(const std::string& path) const {
  const std::string header =
      path.find('"') == std::string::npos ? concat('"', path, '"') : concat('<', path, '>');
  return concat(before, unit ? concat("#include ", header, '\n') : "", after);
}

int Program::standard() const {
  constexpr int oldest = 17;
  if (!unit)
    return oldest;
  const int named = unit->flags.standard;
  return named > oldest && named < 98                                          ? named
         : named == 0 && (unit->closure.traits & driver::CppPlan::modern) != 0 ? 20
                                                                               : oldest;
}

std::vector<std::string>
Program::flags(Backend backend, llvm::function_ref<std::string(const std::string&)> move) const {
  std::vector<std::string> words;
  if (!unit)
    return words;
  // An `assert` says what callers must keep to, in any build.
  std::ranges::copy_if(unit->flags.macros, std::back_inserter(words),
                       [](const std::string& macro) { return !macro.starts_with("-DNDEBUG"); });
  const auto add = [&](std::string_view flag, const std::vector<std::string>& paths) {
    for (const std::string& path : paths)
      words.insert(words.end(), {std::string(flag), move(path)});
  };
  add("-I", unit->flags.folders);
  add("-isystem", unit->flags.system_folders);
  // A project's own `time.h` must not hide the system's, where the compiler can see to that.
  if (backend == Backend::Kokkos && !unit->closure.quoted_folders.empty()) {
    add("-iquote", unit->flags.folders);
    add("-iquote", unit->closure.quoted_folders);
  }
  add(backend == Backend::Cuda ? "-I" : "-idirafter", unit->closure.folders);
  add("-include", unit->flags.preincluded);
  return words;
}

Program python_program(const ir::Kernel& kernel, const std::string& code) {
  const bool is_cuda = kernel.entry.is_for_gpu;
  return {name_for(*kernel.definition.file, kernel.name), nullptr,
          concat("#include <kernlint/", is_cuda ? "cuda" : "python", ".h>\n\n", code),
          std::string(is_cuda ? cuda_main : kokkos_main)};
}

Program whole_program(const driver::Evaluation& unit) {
  return {name_for(*unit.file), &unit, "#include <kernlint/kokkos.h>\n"};
}

Program function_program(const driver::Evaluation& unit, const ir::Kernel& kernel) {
  const ir::Entry& entry = kernel.entry;
  return {
      name_for(*unit.file, entry.function), &unit,
      concat("#include <kernlint/views.h>\n", hide_main),
      concat(run_function(concat("  kernlint::enter(&::", entry.function, names_of(entry), ");\n")),
             kokkos_main)};
}

Program mobula_program(const driver::Evaluation& unit, const ir::Kernel& kernel) {
  const std::string arguments = join(kernel.entry.inputs, ", ", [](const ir::Input& input) {
    // MobulaOP spells int8 as `char`.
    const std::string type = to_string(input.dtype) == "int8" ? "char" : cpp_type(input.dtype);
    return concat("kernlint::", input.is_pointer ? "pointer_input<" : "scalar_input<", type, ">(",
                  quoted(input.name), ')');
  });
  return {name_for(*unit.file, kernel.name), &unit, "#include <kernlint/mobula.h>\n",
          concat(run_function(concat("  kernlint::run_operator([] { ", kernel.entry.function, '(',
                                     arguments, "); });\n")),
                 kokkos_main)};
}

Program cuda_program(const driver::Evaluation& unit,
                     const std::vector<const ir::Kernel*>& kernels) {
  std::set<std::string> lines;
  for (const ir::Kernel* kernel : kernels) {
    const ir::Entry& entry = kernel->entry;
    lines.insert(
        concat("  if (kernlint::option(\"--kernel\") == std::string(", quoted(entry.function),
               "))\n    kernlint::launch_by_names(&::", entry.function, names_of(entry), ");\n"));
  }
  return {name_for(*unit.file), &unit, concat("#include <kernlint/cuda.h>\n", hide_main),
          concat(run_function(join(lines, "")), cuda_main)};
}

Program cuda_object(const driver::Evaluation& unit) {
  return {.name = name_for(*unit.file, "alone"), .unit = &unit, .is_linked = false};
}

std::span<const RuntimeFile> runtime_files() { return files; }

std::vector<std::string> runtime_sources(Backend backend) {
  std::vector<std::string> names{"kernlint/events.cpp", "kernlint/inputs.cpp"};
  if (backend == Backend::Kokkos)
    names.insert(names.end(),
                 {"kernlint/frames.cpp", "kernlint/outputs.cpp", "kernlint/watch.cpp"});
  return names;
}

} // namespace kernlint::backends
