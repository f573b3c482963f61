"""What a C++ file needs from the rest of its project, and what it gets by without."""

import pytest
from programs import CUDA_ERROR

OVERRUN = """\
__global__ void stage(float* x) {
  __shared__ float tile[32];
  tile[threadIdx.x] = x[threadIdx.x];
}
"""
LAUNCH = "void run(float* x) { stage<<<1, 64>>>(x); }\n"
WAVEFRONT = """\
#include <hip/hip_runtime.h>
__global__ void stage() {
  __shared__ float lanes[32];
  lanes[threadIdx.x % warpSize] = 0;
}
void run() { stage<<<1, warpSize>>>(); }
"""


def rules_of(kernlint, *arguments):
    """Those of a check in which nothing is skipped."""
    report = kernlint.report(*arguments)
    assert report["skipped"] == []
    return [finding["rule"] for finding in report["findings"]]


def test_a_launch_binds_a_kernel_in_another_source_file(kernlint):
    helper = "static int helper() { return 1; }\n"
    kernlint.write(
        {
            ".git/HEAD": "",
            "stage.cuh": "__global__ void stage(float* x);\n",
            "stage.cu": '#include "stage.cuh"\n' + helper + OVERRUN,
            "run.cu": '#include "stage.cuh"\n' + helper + LAUNCH,
        }
    )
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_a_macro_of_the_build_files_shows_a_kernel(kernlint):
    kernlint.write(
        {
            "CMakeLists.txt": "target_compile_definitions(demo PRIVATE WITH_STAGING)\n",
            "a.cu": f"#ifdef WITH_STAGING\n{OVERRUN}{LAUNCH}#endif\n",
        }
    )
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_a_kernel_under_a_build_macro_is_checked_beside_code_that_cannot_be_read(kernlint):
    kernlint.write(
        {
            "Makefile": "FLAGS += -DWITH_STAGING\n",
            "broken.h": "inline int broken() { return 1 +; }\n",
            "a.cu": f'#ifdef WITH_STAGING\n#include "broken.h"\n{OVERRUN}{LAUNCH}#endif\n',
        }
    )
    assert [f["rule"] for f in kernlint.report("a.cu")["findings"]] == ["cuda-shared-out-of-bounds"]


def test_code_for_other_compilers_than_nvcc_is_checked(kernlint):
    kernlint.write({"a.cu": f"#ifndef __NVCC__\n{OVERRUN}{LAUNCH}#endif\n"})
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_a_reason_names_no_stand_in_for_a_missing_library(kernlint):
    use = "void f() { lib::Thing t; static_cast<void (*)(int, int)>(&t)(1); delete t; t(1)::x; }\n"
    kernlint.write({"a.cu": f"#include <lib/thing.h>\n{use}{OVERRUN}"})
    (reason,) = [entry["reason"] for entry in kernlint.report()["skipped"]]
    assert "a name from a missing header" in reason


def test_the_macro_that_switches_the_framework_on_is_tried(kernlint):
    kernlint.write(
        {
            "Makefile": "FLAGS += -DDEMO_CUDA\n",
            "a.cu": "template <int> struct Shape;\n#ifdef DEMO_CUDA\n"
            "template <> struct Shape<1> { enum { threads = 64 }; };\n#endif\n"
            + OVERRUN
            + LAUNCH.replace("64", "Shape<1>::threads"),
        }
    )
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_a_generated_header_is_made_from_its_template(kernlint):
    kernlint.write(
        {
            "CMakeLists.txt": "",
            "config.h.in": "#cmakedefine FANCY\n#define THREADS 64\n",
            "a.cu": '#include "config.h"\n' + OVERRUN + LAUNCH.replace("64", "THREADS"),
        }
    )
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_a_generated_header_gets_the_names_that_the_build_sets(kernlint):
    kernlint.write(
        {
            "CMakeLists.txt": (
                "if(MPI)\n  set(MODE WITH_MPI)\nelse()\n  set(MODE NO_MPI)\nendif()\n"
                'set(SHAPE "Wide")\n'
            ),
            "config.h.in": (
                "#define @MODE@\n#define @UNSET@\n"
                "struct Wide { enum { threads = 64 }; };\n#define THREADS @SHAPE@::threads\n"
            ),
            "a.cu": '#include "config.h"\n#ifdef NO_MPI\n'
            + OVERRUN
            + LAUNCH.replace("64", "THREADS")
            + "#endif\n",
        }
    )
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]
    assert kernlint.report()["skipped"] == []


def test_a_loop_wrapper_may_dispatch_through_a_helper(kernlint):
    kernlint.write(
        {
            "loops.hpp": """#include <Kokkos_Core.hpp>
template <class... Parts> void dispatch(Parts&&... parts) { Kokkos::parallel_for(parts...); }
template <class Body> void par_for(const char* label, int first, int last, const Body& body) {
  dispatch(label, last - first + 1, KOKKOS_LAMBDA(int i) { body(first + i); });
}
""",
            "a.cpp": """#include "loops.hpp"
void step(Kokkos::View<double*> x, int n) {
  par_for("clear", 0, n, KOKKOS_LAMBDA(int i) { x(i) = 0; });
  par_for("raise", 0, n, KOKKOS_LAMBDA(int i) { x(i) += 1; });
}
""",
        }
    )
    kernels = kernlint.report(command="kernels")["kernels"]
    assert [(one["path"], one["name"]) for one in kernels] == [
        ("a.cpp", "clear"),
        ("a.cpp", "raise"),
    ]


def test_a_missing_library_costs_only_its_own_values(kernlint):
    kernel = OVERRUN.replace("= x[threadIdx.x]", "= tiles::Layout<float, 4>(x).scale()")
    kernlint.write({"a.cu": "#include <tiles/layout.hpp>\n" + kernel + LAUNCH})
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_an_early_return_hides_no_launch(kernlint):
    launch = "void run(float* x, int n) { if (n == 0) return; stage<<<1, 64>>>(x); }\n"
    kernlint.write({"a.cu": OVERRUN + launch})
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


def test_hip_is_checked_as_cuda_is(kernlint):
    kernlint.write({"a.hip": CUDA_ERROR, "b.cpp": "#include <hip/hip_runtime.h>\n" + CUDA_ERROR})
    assert [finding["path"] for finding in kernlint.report()["findings"]] == ["a.hip", "b.cpp"]


@pytest.mark.parametrize(
    ("target", "rules"), [("gfx942", ["cuda-shared-out-of-bounds"]), ("gfx1100", [])]
)
def test_the_target_gives_the_size_of_a_wavefront(kernlint, target, rules):
    kernlint.write({"a.hip": WAVEFRONT})
    assert rules_of(kernlint, "--target", target) == rules


def test_each_call_of_a_loop_wrapper_is_a_kernel(kernlint):
    kernlint.write(
        {
            "a.cpp": """\
#include <Kokkos_Core.hpp>
template <typename Body>
void loop(const char* label, int n, Body body) {
  Kokkos::parallel_for(label, n, KOKKOS_LAMBDA(int i) { body(i); });
}
void run(Kokkos::View<int*> x) {
  loop("clear", 8, KOKKOS_LAMBDA(int i) { x(i) = 0; });
  loop("count", 8, KOKKOS_LAMBDA(int i) { x(i) += i; });
}
"""
        }
    )
    kernels = kernlint.report(command="kernels")["kernels"]
    assert [(one["name"], one["line"]) for one in kernels] == [("clear", 7), ("count", 8)]


def test_a_header_with_many_includers_is_read_with_the_nearest(kernlint):
    far = {f"far{number}.cu": '#include "other.cuh"\n' for number in range(12)}
    near = {"near.cu": '#include "stage.cuh"\n' + LAUNCH, "other.cuh": '#include "stage.cuh"\n'}
    kernlint.write({".git/HEAD": "", "stage.cuh": OVERRUN} | far | near)
    report = kernlint.report("stage.cuh")
    assert [finding["rule"] for finding in report["findings"]] == ["cuda-shared-out-of-bounds"]
    assert "many other source files" in report["skipped"][0]["reason"]
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]
