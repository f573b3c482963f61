"""Header libraries of CUTLASS's size are read in good time, with the same findings."""

import pytest
from conftest import ROOT

WORKER = ROOT / "build/bin/kernlint-clang"
# Headers are bundled only if they include this much.
BASE = "#pragma once\n" + f"// {'.' * 100}\n" * 6000 + "__device__ inline void nothing() {}\n"
START = '#pragma once\n#include "base.h"\n'
FAULT = "__global__ void b(float* x) {}\nvoid run(float* x) { b<<<1, 2048>>>(x); }\n"


def kernel(name):
    return f"__global__ void {name}(float* x) {{ x[threadIdx.x] = 0; }}\n"


@pytest.fixture
def library(kernlint):
    kernlint.write({".git/HEAD": "", "base.h": BASE})
    return kernlint


def test_headers_are_read_in_one_parse(library, stand_in):
    stand_in(f'echo >> "{library.folder}/workers"; exec "{WORKER}"')
    library.write({f"h{i}.cuh": START + kernel(f"k{i}") for i in range(20)})
    report = library.report(command="kernels")
    assert sorted(one["path"] for one in report["kernels"]) == sorted(
        f"h{i}.cuh" for i in range(20)
    )
    assert report["skipped"] == []
    assert len((library.folder / "workers").read_text()) == 1


def test_a_fault_in_one_of_them_is_found(library):
    library.write({"a.cuh": START + kernel("a"), "b.cuh": START + FAULT})
    assert library.places() == [("b.cuh", 4)]


def test_a_macro_of_another_header_gives_no_finding(library):
    default = "#ifndef THREADS\n#define THREADS 64\n#endif\n"
    library.write(
        {
            "a.cuh": START + "#define THREADS 2048\n",
            "b.cuh": START + default + FAULT.replace("2048", "THREADS"),
        }
    )
    assert library.places() == []


def test_headers_that_define_one_name_are_each_understood(library):
    library.write({f"{name}.cuh": START + kernel("k") for name in "ab"})
    report = library.report(command="kernels")
    assert [one["path"] for one in report["kernels"]] == ["a.cuh", "b.cuh"]
    assert report["skipped"] == []


def test_headers_with_one_guard_are_each_checked(library):
    guarded = '#ifndef KERNELS_H\n#define KERNELS_H\n#include "base.h"\n{}#endif\n'
    library.write({"a.cuh": guarded.format(kernel("a")), "b.cuh": guarded.format(FAULT)})
    assert library.places() == [("b.cuh", 5)]


def test_a_macro_may_stand_for_a_pragma(kernlint):
    source = """\
#include <cccl/cuda/std/type_traits>
#define UNROLL #pragma unroll 2
__global__ void fill(float* x) {
  __shared__ float own[4];
  UNROLL
  for (int i = 0; i <= 4; ++i)
    if (threadIdx.x == 0) own[i] = x[i];
  x[threadIdx.x + 8] = cuda::std::is_same_v<int, int>;
}
"""
    kernlint.write({"a.cu": source})
    assert kernlint.places() == [("a.cu", 7)]
    assert kernlint.report()["skipped"] == []


def test_a_file_with_too_many_instances_says_so_and_is_still_checked(kernlint):
    source = """\
template <int N> __device__ int grow() {
  if constexpr (N < 400000) return grow<2 * N>() + grow<2 * N + 1>();
  else return N;
}
__global__ void deep(int* x) { x[threadIdx.x] = grow<1>(); }
__global__ void fill(int* x) {}
void run(int* x) { fill<<<1, 2048>>>(x); }
"""
    kernlint.write({"a.cu": source})
    report = kernlint.report()
    assert [one["line"] for one in report["findings"]] == [7]
    assert any("more instances of templates" in one["reason"] for one in report["skipped"])


def test_the_instances_of_a_header_leave_room_for_those_of_the_file(kernlint):
    header = """\
template <int N> __device__ int grow() {
  if constexpr (N < 400000) return grow<2 * N>() + grow<2 * N + 1>();
  else return N;
}
__device__ inline int deep() { return grow<1>(); }
"""
    source = """\
#include "deep.cuh"
__global__ void fill(int* x) {}
template <int N> void launch(int* x) { fill<<<1, N>>>(x); }
template <int N> void forward(int* x) { launch<N>(x); }
void run(int* x) { forward<2048>(x); }
"""
    kernlint.write({"deep.cuh": header, "a.cu": source})
    assert kernlint.places() == [("a.cu", 3)]


def test_a_bundled_copy_of_a_modelled_library_is_not_parsed(kernlint):
    crash = "__device__ void f();\n#pragma clang __debug crash\n"
    kernlint.write({"cccl/cuda/std/version": "", "cccl/cuda/std/__ranges/all.h": crash})
    kernlint.write({"src/cuda/own.cuh": FAULT})
    assert kernlint("check").returncode == 1
    assert kernlint.places() == [("src/cuda/own.cuh", 2)]


def test_the_names_in_a_lost_declaration_get_no_stand_ins(kernlint):
    source = """\
#include <absent/array.h>
using absent::Array;
using absent::Function;
__global__ void gather(float* x, int hidden) { x[threadIdx.x] = (hidden / 8); }
struct Runner final : absent::Module {
  Runner(Array<Function> first, int hidden, bool gather) : hidden_(hidden), gather_(gather) {}
  int hidden_;
  bool gather_;
};
void run(float* x) { gather<<<1, 2048>>>(x, 8); }
"""
    kernlint.write({"a.cu": source})
    assert [one["rule"] for one in kernlint.report()["findings"]] == ["cuda-launch-config"]
