"""C++ as projects hold it: in headers, behind macros and flags, and with parts missing."""

import json
import random
import subprocess

import pytest
from programs import CUDA_ERROR
from rule_tests import all_programs, program_named

CONFIGURED = """\
#include "settings.h"
__global__ void fill(float* x) {}
void run(float* x) { fill<<<1, FACTOR * BLOCK>>>(x); }
"""
PROJECT = {
    ".git/HEAD": "",
    "src/main.cu": CONFIGURED,
    "large/settings.h": "#define BLOCK 1024\n",
    "src/small/settings.h": "#define BLOCK 32\n",
    "flags.rsp": "-I large -DFACTOR=2",
}


@pytest.mark.parametrize(
    "command",
    [
        "clang++ -Ilarge -D FACTOR=2 -c src/main.cu",
        "nvcc -forward-unknown-to-host-compiler --include-path large --define-macro FACTOR=2 "
        "--generate-code=arch=compute_80,code=[sm_80] -Xptxas -v -x cu -c src/main.cu",
        "nvcc --options-file flags.rsp -c src/main.cu",
        "nvcc_wrapper @flags.rsp -expt-extended-lambda -arch=sm_70 -c src/main.cu",
        'nvcc -Xcompiler "-I large" -DFACTOR=2 -c src/main.cu',
    ],
    ids=["clang", "nvcc", "options-file", "response-file", "host-options"],
)
@pytest.mark.parametrize("folder", ["build", "elsewhere/deep"])
def test_a_compilation_database(kernlint, command, folder):
    entry = {"directory": str(kernlint.folder), "file": "src/main.cu", "command": command}
    kernlint.write({**PROJECT, f"{folder}/compile_commands.json": json.dumps([entry])})
    option = [] if folder == "build" else ["-p", folder]
    assert kernlint.places("src", *option) == [("src/main.cu", 3)]


def test_flags_after_two_dashes_beat_the_nearest_header(kernlint):
    kernlint.write(PROJECT)
    assert kernlint.places("src", "--", "-DFACTOR=2") == []
    assert kernlint.places("src", "--", "-DFACTOR=64") == [("src/main.cu", 3)]
    assert kernlint.places("src", "--", "-DFACTOR=2", "-Ilarge") == [("src/main.cu", 3)]


@pytest.mark.parametrize("contents", [None, "[{", "{}"], ids=["absent", "cut", "object"])
def test_a_bad_database_is_named(kernlint, contents):
    kernlint.write({"main.cu": CUDA_ERROR})
    if contents:
        kernlint.write({"out/compile_commands.json": contents})
    result = kernlint("check", "-p", "out")
    assert result.returncode == 2
    assert "out/compile_commands.json" in result.stderr


def test_a_header_gets_one_finding_alone_or_included(kernlint):
    user = '#include "kernel.cuh"\n'
    kernlint.write({"kernel.cuh": CUDA_ERROR, "a.cu": user, "b.cu": user})
    assert kernlint.places() == kernlint.places("kernel.cuh") == [("kernel.cuh", 2)]
    assert kernlint.places("a.cu") == []


def test_a_missing_header_is_survived_and_named(kernlint):
    text = "#include <vendor/check.h>\n__global__ void fill(float* x) {}\nvoid run(float* x) {\n"
    kernlint.write({"main.cu": text + "  CHECK(vendor::start());\n  fill<<<1, 2048>>>(x);\n}\n"})
    report = kernlint.report()
    assert [finding["line"] for finding in report["findings"]] == [5]
    (skipped,) = report["skipped"]
    assert "only partly understood" in skipped["reason"]
    assert "`vendor/check.h` was not found" in skipped["reason"]


def test_a_template_is_checked_for_each_instance_and_without_one(kernlint):
    kernlint.write(
        {
            "main.cu": "__global__ void fill() {}\n"
            "template <int N> void sized() { fill<<<1, N>>>(); }\n"
            "template <int N> void fine() { fill<<<1, N>>>(); }\n"
            "template <class T> void unused() { fill<<<1, 4096>>>(); }\n"
            "void run() { sized<32>(); sized<2048>(); sized<4096>(); fine<32>(); }\n"
        }
    )
    assert kernlint.places() == [("main.cu", 2), ("main.cu", 4)]


def test_what_is_not_analysed_is_listed(kernlint):
    kernlint.write(
        {
            "c.cpp": "#include <sycl/sycl.hpp>\n",
            "d.cu": "#ifdef FANCY\n__global__ void fancy() {}\n#endif\n",
            "e.cu": "__global__ void odd() { __unheard_of(); }\n",
        }
    )
    report = kernlint.report()
    reasons = {skipped["path"]: skipped["reason"] for skipped in report["skipped"]}
    assert report["findings"] == []
    assert reasons["c.cpp"] == "SYCL files are not checked"
    assert "the `#if` at line 1 leaves it out" in reasons["d.cu"]
    assert "__unheard_of" in reasons["e.cu"]
    assert (report["summary"]["kernels"], report["summary"]["kernels_skipped"]) == (2, 1)
    assert report["summary"]["kernels_partial"] == 1


@pytest.mark.parametrize(
    "program",
    [
        "float lerp(float a, float b, float t);\nusing namespace std;\nfloat x = lerp(1, 2, 3);\n",
        "template <class T> concept Small = sizeof(T) < 8;\ntemplate <Small T> void f(T);\n",
        "#include <span>\nvoid f(std::span<float> x);\n",
    ],
    ids=["17", "20-by-keyword", "20-by-header"],
)
def test_the_standard_is_guessed(kernlint, program):
    kernlint.write({"main.cu": "__global__ void k() {}\n" + program})
    assert kernlint.report()["skipped"] == []


@pytest.mark.parametrize(
    "contents",
    [
        b"\xef\xbb\xbf" + CUDA_ERROR.encode(),
        CUDA_ERROR.replace("\n", "\r\n"),
        (CUDA_ERROR + "// café\n").encode("latin-1"),
    ],
    ids=["bom", "crlf", "latin-1"],
)
def test_files_as_people_save_them(kernlint, contents):
    kernlint.write({"main.cu": contents})
    assert kernlint.places() == [("main.cu", 2)]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"\x7fELF\x00\x01", "binary"),
        (CUDA_ERROR.encode("utf-16"), "UTF-16"),
        (CUDA_ERROR + "int x = " + "(" * 5000 + "1" + ")" * 5000 + ";", "1000"),
    ],
    ids=["binary", "utf-16", "brackets"],
)
def test_a_bad_file(kernlint, contents, cause):
    kernlint.write({"bad.cu": contents, "other.cu": CUDA_ERROR})
    result = kernlint("check")
    assert result.returncode == 2
    assert result.stderr.startswith("bad.cu")
    assert cause in result.stderr
    assert "other.cu:2:" in result.stdout


def test_damaged_programs_never_crash_it(kernlint):
    chance = random.Random(1)
    # The tests without sections have the most constructs in one file.
    files = (file for one in all_programs() if not one.title for file in one.files.items())
    samples = [(name, text) for name, text in files if name in ("main.cpp", "main.cu")]
    for number in range(80):
        name, text = chance.choice(samples)
        words = text.split(" ")
        for _ in range(chance.randint(1, 6)):
            words[chance.randrange(len(words))] = chance.choice(words)
        kernlint.write({f"{number}_{name}": " ".join(words)})
    result = kernlint("check", "--exit-zero")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_cmake_project_on_real_kokkos(kernlint):
    """Debian's Kokkos is a host build, in which the memory spaces are all one type."""
    for test in (
        "kokkos/memory_space/mirror_used_in_kernel",
        "kokkos/this_capture/this_capture_member_view",
        "kokkos/reduction_join/max_joined_by_sum",
    ):
        source = program_named(f"{test}: faulty").files["main.cpp"]
        kernlint.write({f"{test.split('/')[-1]}.cpp": source})
    kernlint.write(
        {
            "CMakeLists.txt": "cmake_minimum_required(VERSION 3.25)\nproject(demo CXX)\n"
            "find_path(KOKKOS Kokkos_Core.hpp PATH_SUFFIXES trilinos REQUIRED)\n"
            "file(GLOB sources *.cpp)\nadd_library(demo ${sources})\n"
            "target_include_directories(demo SYSTEM PRIVATE ${KOKKOS})\n"
        }
    )
    sources = [path.name for path in kernlint.folder.glob("*.cpp")]
    without = kernlint.report(*sources)
    configure = ["cmake", "-GNinja", "-B", "out", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    subprocess.run(configure, cwd=kernlint.folder, check=True, capture_output=True)
    assert len(without["findings"]) == 3
    assert kernlint.report("-p", "out", *sources) == without


def test_an_included_source_file_is_not_read_alone(kernlint):
    kernlint.write(
        {
            "part.cu": "__global__ void k(Real* x) {}\n",
            "whole.cu": 'using Real = float;\n#include "part.cu"\n',
        }
    )
    assert kernlint.report()["skipped"] == []


def test_a_mobula_kernel_that_a_function_runs_is_analysed(kernlint):
    kernel = "MOBULA_KERNEL a_kernel(const int n) {}\n"
    kernlint.write({"Op.cpp": kernel + "MOBULA_FUNC void b(int n) { KERNEL_RUN(a_kernel)(n); }\n"})
    report = kernlint.report()
    assert (report["summary"]["kernels"], report["skipped"]) == (1, [])


def test_an_extension_in_capitals(kernlint):
    kernlint.write({"MAIN.CU": CUDA_ERROR})
    assert kernlint.places() == [("MAIN.CU", 2)]


def test_assertions_count_in_a_release_build(kernlint):
    program_named("cuda/mixed/bounds").write(kernlint.folder)
    assert kernlint.report(".", "--", "-DNDEBUG") == kernlint.report()


def test_the_help_for_an_index_before_the_start(kernlint):
    kernlint.write(
        {
            "main.cu": """\
__global__ void shift(const float* x, float* y) { y[blockIdx.x] = x[int(blockIdx.x) - 1]; }
void run(float* x, float* y) {
  cudaMalloc(&x, 64 * sizeof(float));
  shift<<<64, 1>>>(x, y);
}
"""
        }
    )
    (finding,) = kernlint.report()["findings"]
    assert "not negative" in finding["help"]
