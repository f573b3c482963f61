#include "backends/harness/program.h"

#include "analyzer/driver/cpp/plan.h"
#include "analyzer/source/files/path.h"
#include "backends/harness/host_headers.h"
#include "backends/harness/slice.h"
#include "backends/python/translate.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace kernlint::backends {
namespace {

constexpr RuntimeFile files[] = {
#include <models/runtime.inc>
};

constexpr std::string_view hide_main = "#define main kernlint_hidden_main\n";

constexpr std::string_view kokkos_prelude = "#include <kernlint/kokkos.h>\n";

std::string main_for(Target target) {
  return concat(
      "\nint main() {\n  ",
      target == Target::Kokkos ? "Kokkos::initialize();\n  kernlint::run_in_both_orders(run);"
      : target == Target::Gpu  ? "kernlint::require_device();\n  run();\n  kernlint::finish();"
                               : "run();\n  kernlint::finish();",
      "\n}\n");
}

std::string name_for(const SourceFile& file, std::string_view kernel = {}) {
  constexpr std::size_t max_length = 60;
  const std::string_view stem = file_name(file.path());
  const std::string name =
      concat(stem.substr(0, stem.rfind('.')), kernel.empty() ? "" : "_", kernel);
  return join(name.substr(0, max_length), "",
              [](char letter) { return llvm::isAlnum(letter) ? letter : '_'; });
}

/// As a `kernlint::Element`.
std::string element_for(DType dtype) {
  using Kind = DType::Kind;
  return concat("{'",
                dtype.kind == Kind::Bool       ? 'b'
                : dtype.kind == Kind::Signed   ? 'i'
                : dtype.kind == Kind::Unsigned ? 'u'
                : dtype.kind == Kind::BFloat   ? 'B'
                                               : 'f',
                "', ", dtype.bits / 8, '}');
}

/// The statement that calls the entry's function with its inputs.
std::string call_of(const ir::Entry& entry) {
  std::string body;
  for (const ir::Input& field : entry.left_out)
    body += field.path.empty() ? "" : concat("    kernlint::construct(", field.path, ");\n");
  for (const ir::Input& input : entry.inputs)
    body += concat("    kernlint::give(", input.path, ", ", quoted(input.name), ", ",
                   element_for(input.dtype), ");\n");
  return concat(
      "  kernlint::enter(&::", entry.function, ", [](",
      join(llvm::seq(entry.parameters), ", ", [](std::size_t i) { return concat("auto& p", i); }),
      ") {\n", body, "  });\n");
}

/// It follows the user's macros and `using` lines, so it uses few names that they could change.
std::string run_function(const std::string& body) {
  return concat("#undef main\n#line 1 \"harness\"\nstatic void kernlint_run() {\n", body,
                "}\n#define run kernlint_run\n");
}

} // namespace

std::string Program::text(const std::string& path) const {
  const std::string header =
      path.find('"') == std::string::npos ? concat('"', path, '"') : concat('<', path, '>');
  return concat(before, unit && target != Target::Host ? concat("#include ", header, '\n') : "",
                after);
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
Program::flags(llvm::function_ref<std::string(const std::string&)> move) const {
  std::vector<std::string> words;
  if (!unit)
    return words;
  // `NDEBUG` is dropped, since an `assert` tells which generated inputs are invalid. A harness for
  // the host needs no macros, since they are already expanded in its slice.
  std::ranges::copy_if(unit->flags.macros, std::back_inserter(words),
                       [&](const std::string& macro) {
                         return target != Target::Host && !macro.starts_with("-DNDEBUG");
                       });
  const auto add = [&](std::string_view flag, const std::vector<std::string>& paths) {
    for (const std::string& path : paths)
      words.insert(words.end(), {std::string(flag), move(path)});
  };
  add("-I", unit->flags.folders);
  add("-isystem", unit->flags.system_folders);
  // A project's own `time.h` must not hide the system's, where the compiler can see to that.
  if (target != Target::Gpu && !unit->closure.quoted_folders.empty()) {
    add("-iquote", unit->flags.folders);
    add("-iquote", unit->closure.quoted_folders);
  }
  add(target == Target::Gpu ? "-I" : "-idirafter", unit->closure.folders);
  if (target != Target::Host)
    add("-include", unit->flags.preincluded);
  return words;
}

Program python_program(const ir::Kernel& kernel, Target target, const std::string& code) {
  const std::string_view header = target == Target::Kokkos ? "python"
                                  : target == Target::Gpu  ? "cuda"
                                                           : "hosted/launch";
  return {name_for(*kernel.definition.file, kernel.name),
          target,
          nullptr,
          concat("#include <kernlint/", header, ".h>\n\n", code),
          main_for(target),
          target == Target::Host ? host_prelude(nullptr, {})
                                 : std::string(target == Target::Gpu ? "" : kokkos_prelude)};
}

Program whole_program(const driver::Evaluation& unit) {
  return {name_for(*unit.file),       Target::Kokkos, &unit, std::string(kokkos_prelude), "",
          std::string(kokkos_prelude)};
}

Program function_program(const driver::Evaluation& unit, const ir::Kernel& kernel) {
  return {name_for(*unit.file, kernel.entry.function),
          Target::Kokkos,
          &unit,
          concat("#include <kernlint/views.h>\n", hide_main),
          run_function(call_of(kernel.entry)) + main_for(Target::Kokkos),
          std::string(kokkos_prelude)};
}

Program mobula_program(const driver::Evaluation& unit, const ir::Kernel& kernel) {
  const std::string arguments = join(kernel.entry.inputs, ", ", [](const ir::Input& input) {
    // MobulaOP spells int8 as `char`.
    const std::string type = to_string(input.dtype) == "int8" ? "char" : cpp_type(input.dtype);
    return input.kind == ir::Input::Kind::None
               ? "nullptr"
               : concat("kernlint::", input.is_pointer ? "operand<" : "scalar_input<", type, ">(",
                        quoted(input.name), ')');
  });
  return {name_for(*unit.file, kernel.name),
          Target::Kokkos,
          &unit,
          "#include <kernlint/mobula.h>\n",
          run_function(concat("  kernlint::run_operator([] { ", kernel.entry.function, '(',
                              arguments, "); });\n")) +
              main_for(Target::Kokkos),
          std::string(kokkos_prelude)};
}

Result<Program> host_program(const driver::Evaluation& unit, const ir::Kernel& kernel) {
  const Result<std::string> slice = slice_for(unit, kernel.entry.function);
  if (!slice)
    return slice.failure();
  return Program{name_for(*kernel.definition.file, kernel.name),
                 Target::Host,
                 &unit,
                 host_includes(unit) + *slice,
                 run_function(call_of(kernel.entry)) + main_for(Target::Host),
                 host_prelude(&unit, kernel.body.warp)};
}

Program cuda_program(const driver::Evaluation& unit,
                     const std::vector<const ir::Kernel*>& kernels) {
  std::set<std::string> calls;
  for (const ir::Kernel* kernel : kernels)
    calls.insert(concat("  if (kernlint::option(\"--kernel\") == std::string(",
                        quoted(kernel->entry.function), "))\n", call_of(kernel->entry)));
  return {name_for(*unit.file), Target::Gpu, &unit,
          concat("#include <kernlint/cuda.h>\n", hide_main),
          run_function(join(calls, "")) + main_for(Target::Gpu)};
}

Program cuda_object(const driver::Evaluation& unit) {
  return {.name = name_for(*unit.file, "alone"),
          .target = Target::Gpu,
          .unit = &unit,
          .is_linked = false};
}

std::span<const RuntimeFile> runtime_files() { return files; }

std::vector<std::string> runtime_sources(Target target) {
  std::vector<std::string> names;
  for (const RuntimeFile& file : files) {
    const bool is_for_watching =
        file.name.starts_with("kernlint/watch/") || file.name == "kernlint/outputs.cpp";
    if (file.name.ends_with(".cpp") && (target != Target::Gpu || !is_for_watching))
      names.emplace_back(file.name);
  }
  return names;
}

} // namespace kernlint::backends
