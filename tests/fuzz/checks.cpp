#include "analyzer/driver/fixes/fixer.h"
#include "analyzer/driver/output/output.h"
#include "analyzer/support/text.h"
#include "tests/fuzz/targets.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Process.h>

namespace kernlint::fuzz {
namespace {

constexpr std::string_view faulty_program = R"(import jax, numba, numpy as np
from jax.experimental import pallas as pl

@numba.njit(parallel=True)
def total(x):
    for i in numba.prange(len(x)):
        x[0] += x[i]

def copy(x_ref, o_ref):
    o_ref[...] = x_ref[...]

def attention(q, causal=False):
    spec = pl.BlockSpec((8,), lambda i: (i,))
    return pl.pallas_call(copy, jax.ShapeDtypeStruct(q.shape, q.dtype), grid=(2,), in_specs=[spec])(q)
)";

constexpr std::string_view faulty_cuda = R"(#ifdef WITH_GPU
__global__ void fill(float* x) { x[0] = threadIdx.x; }
void run(float* x) { fill<<<1, 2048>>>(x); }
#endif
)";

void require(bool is_true, std::string_view complaint) {
  if (!is_true) {
    llvm::errs() << complaint << '\n';
    std::abort();
  }
}

void print(const driver::Report& report) {
  using Printer = void (*)(const driver::Output&, const driver::Report&);
  const driver::Output nowhere{llvm::nulls(), "/project"};
  for (const Finding& finding : report.findings)
    print_full(nowhere, finding);
  for (const Printer printer :
       {driver::print_kernels, driver::print_kernels_html, driver::print_github})
    printer(nowhere, report);
  print_junit(nowhere, report);
  for (const Printer printer : {driver::print_json, driver::print_kernels_json, driver::print_sarif,
                                driver::print_gitlab}) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    printer({stream, "/project"}, report);
    require(!llvm::errorToBool(llvm::json::parse(text).takeError()), "no JSON: " + text);
  }
}

void check(const std::map<std::string, std::string>& texts) {
  OverlayFileSystem files;
  for (const auto& [name, text] : texts)
    files.add("/project/" + name, text);
  driver::Request request{.paths = {"/project"},
                          .directory = "/project",
                          .jobs = 1,
                          .with_bodies = true,
                          .with_proofs = true,
                          .with_maps = true};
  request.cpp.worker = {.program = llvm::sys::Process::GetEnv("KERNLINT_CLANG").value_or(""),
                        .seconds = 10,
                        .cache = llvm::sys::Process::GetEnv("KERNLINT_CACHE_DIR").value_or("")};
  const driver::Report report = repair(files, request, /*allows_unsafe=*/true).report;
  for (const Skipped& skipped : report.skipped)
    require(!skipped.reason.starts_with("kernlint failed"), skipped.reason);
  print(report);
}

/// As a literal of both Python and YAML.
std::string quoted(llvm::StringRef line) {
  return llvm::formatv("{0}", llvm::json::Value(llvm::json::fixUTF8(line)));
}

} // namespace

void python(const std::string& text) { check({{"main.py", text}}); }

void notebook(const std::string& text) { check({{"main.ipynb", text}}); }

void configuration(const std::string& text) {
  check({{".kernlint.yaml", text}, {"main.py", std::string(faulty_program)}});
  OverlayFileSystem files;
  files.add("/baseline", text);
  if (const Result<driver::Baseline> baseline = driver::Baseline::read(files, "/baseline")) {
    files.add("/baseline", baseline->text());
    require(bool(driver::Baseline::read(files, "/baseline")), "a baseline does not open again");
  }
}

void signature(const std::string& text) {
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::StringRef(text).split(lines, '\n');
  lines.resize(4);
  const std::string types = quoted(lines[0]);
  const std::string body = "def f(a, b):\n    b[0] = a[0]\nf(x, x)\n";
  const std::string program = concat(
      faulty_program, "x = np.zeros((3, 4))\n@numba.njit(", types, ")\n", body, "@numba.cuda.jit(",
      types, ")\n", body, "@numba.vectorize([", types, "])\n", body, "@numba.guvectorize([", types,
      "], ", quoted(lines[1]), ")\n", body, "jax.numpy.einsum(", quoted(lines[2]), ", x, x)\n");
  check({{"main.py", program}});
  check({{".kernlint.yaml", concat("entry-points: {main.attention: {q: ", quoted(lines[3]), "}}")},
         {"main.py", std::string(faulty_program)}});
}

void project(const std::string& text) {
  for (const char* name : {"pyproject.toml", "uv.lock", "requirements.txt"})
    check({{name, text}, {".git/HEAD", ""}, {"main.py", std::string(faulty_program)}});
}

void cpp(const std::string& text) {
  check({{llvm::StringRef(text).contains("Kokkos") ? "main.cpp" : "main.cu", text}});
}

void build(const std::string& text) {
  check({{"compile_commands.json", text},
         {"CMakeLists.txt", text},
         {"main.cu", std::string(faulty_cuda)}});
}

} // namespace kernlint::fuzz
