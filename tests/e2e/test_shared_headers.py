"""Source files that start with the same headers are parsed together, with the same results."""

import pytest
from conftest import ROOT

WORKER = ROOT / "build/bin/kernlint-clang"
STAGE = """\
#pragma once
template <int N> __global__ void stage(float* x) {
  __shared__ float tile[N];
  tile[threadIdx.x] = x[threadIdx.x];
}
"""
RACE = """\
#pragma once
__global__ void shift(float* x) {
  __shared__ float tile[1025];
  tile[threadIdx.x] = x[threadIdx.x];
  x[threadIdx.x] = tile[threadIdx.x + 1];
}
"""
FILL = "#pragma once\n__global__ void fill(float* x) {}\n"


def source(*headers, code="", before=""):
    return before + "".join(f'#include "{name}"\n' for name in headers) + code


def launch(call):
    return f"void run(float* x) {{ {call}(x); }}\n"


def places_together_and_alone(kernlint, files):
    """Checks that each source file gives the same by itself, and that all is understood."""
    kernlint.write({".git/HEAD": ""} | files)
    report = kernlint.report()
    assert report["skipped"] == []
    together = [(one["path"], one["line"]) for one in report["findings"]]
    for name in files:
        if name.endswith(".cu"):
            alone = [place for place in kernlint.places(name) if place[0] == name]
            assert alone == [place for place in together if place[0] == name]
    return together


@pytest.fixture
def count_workers(kernlint, stand_in):
    stand_in(f'echo >> "{kernlint.folder}/workers"; exec "{WORKER}"')
    return lambda: len((kernlint.folder / "workers").read_text())


def test_one_worker_serves_files_with_headers_in_any_order(kernlint, count_workers):
    kernlint.write({"fill.h": FILL, "stage.h": STAGE, "own.h": '#pragma once\n#include "fill.h"\n'})
    orders = [("fill.h", "stage.h"), ("stage.h", "fill.h"), ("own.h", "stage.h")]
    for name, headers in zip("abc", orders, strict=True):
        kernlint.write({f"{name}.cu": source(*headers, code=launch("fill<<<1, 2048>>>"))})
    assert kernlint.places("--jobs=1") == [("a.cu", 3), ("b.cu", 3), ("c.cu", 3)]
    assert count_workers() == 1


@pytest.mark.parametrize("faulty", "abc")
def test_each_file_checks_its_own_instance_of_a_shared_template(kernlint, faulty):
    files = {
        f"{name}.cu": source(
            "stage.h", code=launch(f"stage<{32 if name == faulty else 64}><<<1, 64>>>")
        )
        for name in "abc"
    }
    assert places_together_and_alone(kernlint, files | {"stage.h": STAGE}) == [("stage.h", 4)]


def test_an_explicit_instance_in_a_later_file_is_checked(kernlint):
    header = (
        "#pragma once\ntemplate <int N> __global__ void f() { __shared__ int s[N]; s[40] = 0; }\n"
    )
    files = {
        f"{name}.cu": source("f.h", code=f"template __global__ void f<{size}>();\n")
        for name, size in (("a", 64), ("b", 32))
    }
    assert places_together_and_alone(kernlint, files | {"f.h": header}) == [("f.h", 2)]


def test_a_shared_kernel_is_still_checked_when_its_first_includer_changes(kernlint):
    kernlint.write({"race.h": RACE} | {f"{name}.cu": source("race.h") for name in "abc"})
    assert [path for path, _ in kernlint.places()] == ["race.h"]
    kernlint.write({"a.cu": "__global__ void other() {}\n"})
    assert [path for path, _ in kernlint.places()] == ["race.h"]


LIMIT = "#pragma once\n#ifndef THREADS\n#define THREADS 64\n#endif\n"
LARGE = "#pragma once\n#define THREADS 2048\n"
USE = launch("fill<<<1, THREADS>>>")


@pytest.mark.parametrize(
    "first",
    [
        source("large.h", "limit.h", "fill.h", code=USE),
        source("limit.h", "fill.h", code=USE, before="#define THREADS 2048\n"),
        source("outer.h", "fill.h", code=USE),
    ],
    ids=["in a header", "in the file", "in the includer"],
)
def test_a_header_sees_the_macros_before_it(kernlint, first):
    headers = {"limit.h": LIMIT, "large.h": LARGE, "fill.h": FILL}
    headers["outer.h"] = source("limit.h", before=LARGE)
    others = {f"{name}.cu": source("limit.h", "fill.h", code=USE) for name in "bc"}
    places = places_together_and_alone(kernlint, headers | others | {"a.cu": first})
    assert [path for path, _ in places] == ["a.cu"]


@pytest.mark.parametrize("start", ["", "#include <absent.h>\n"])
def test_a_header_that_needs_another_before_it(kernlint, start):
    files = {
        "a.h": "#pragma once\nusing real = float;\n",
        "b.h": "#pragma once\nusing real = double;\n",
        "fill.h": f"#pragma once\n{start}__global__ void fill(real* x) {{}}\n",
    }
    for name in "ab":
        code = "void run(real* x) { fill<<<1, 2048>>>(x); }\n"
        files[f"{name}.cu"] = source(f"{name}.h", "fill.h", code=code)
    assert places_together_and_alone(kernlint, files) == [("a.cu", 3), ("b.cu", 3)]


def test_headers_that_include_each_other(kernlint):
    files = {
        "outer.h": source("inner.h", before="#pragma once\n", code="struct Outer { Inner i; };\n"),
        "inner.h": source("outer.h", before="#pragma once\n", code="struct Inner {};\n"),
        "fill.h": FILL,
    }
    for name in "ab":
        files[f"{name}.cu"] = source("outer.h", "fill.h", code=launch("fill<<<1, 2048>>>"))
    assert places_together_and_alone(kernlint, files) == [("a.cu", 3), ("b.cu", 3)]


def test_a_header_with_no_guard_is_read_once(kernlint):
    files = {f"{name}.cu": source("bare.h", code=launch("fill<<<1, 2048>>>")) for name in "ab"}
    files["bare.h"] = FILL.removeprefix("#pragma once\n")
    assert places_together_and_alone(kernlint, files) == [("a.cu", 2), ("b.cu", 2)]


def test_files_share_a_header_whose_library_is_missing(kernlint):
    header = "#pragma once\n#include <absent.h>\nstruct Job { Handle handle; };\n"
    kernlint.write({"job.h": header + FILL.removeprefix("#pragma once\n")})
    for name in "ab":
        code = f"void run(Job job, float* x) {{ job.handle.{name}(); fill<<<1, 2048>>>(x); }}\n"
        kernlint.write({f"{name}.cu": source("job.h", code=code)})
    report = kernlint.report()
    assert [one["path"] for one in report["findings"]] == ["a.cu", "b.cu"]
    assert report["skipped"] == []


@pytest.mark.parametrize(
    ("pragma", "cause"), [("crash", "crashed on it"), ("overflow_stack", "kernlint-clang")]
)
def test_a_failure_in_a_batch_costs_one_file(kernlint, monkeypatch, pragma, cause):
    kernlint.write({"fill.h": FILL})
    kernlint.write({f"{n}.cu": source("fill.h", code=launch("fill<<<1, 2048>>>")) for n in "ac"})
    kernlint("check")
    monkeypatch.setenv("KERNLINT_CLANG_TIMEOUT", "8")
    kernlint.write({"b.cu": source("fill.h", code=f"#pragma clang __debug {pragma}\n")})
    kernlint.write({"fill.h": FILL + "// No stored result fits.\n"})
    result = kernlint("check", "--output-format=concise")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert line.startswith("b.cu")
    assert cause in line
    assert "a.cu:2:" in result.stdout
    assert "c.cu:2:" in result.stdout


def test_a_launch_is_found_after_hundreds_of_unknown_names(kernlint):
    noise = "".join(f"void use{i}() {{ absent{i}(flag{i}); }}\n" for i in range(300))
    code = "void run(float* x) { fill<<<1, 2048>>>(x + absent_offset); }\n"
    kernlint.write({"fill.h": FILL, "a.cu": source("fill.h", code=noise + code)})
    assert kernlint.places() == [("a.cu", 302)]


def test_a_header_sees_the_macros_of_a_library_before_it(kernlint):
    limit = (
        "#pragma once\n#ifdef O_RDONLY\n#define THREADS 2048\n#else\n#define THREADS 64\n#endif\n"
    )
    files = {f"{name}.cu": source("limit.h", "fill.h", code=USE) for name in "bc"}
    files["a.cu"] = "#include <fcntl.h>\n" + files["b.cu"]
    files |= {"limit.h": limit, "fill.h": FILL}
    assert places_together_and_alone(kernlint, files) == [("a.cu", 4)]


def test_a_name_that_breaks_the_stand_ins_of_one_file_spares_the_others(kernlint):
    kernlint.write({"job.h": "#pragma once\n#include <absent.h>\nstruct Job { Handle handle; };\n"})
    for name, member in (("a", "EOF"), ("b", "size")):
        code = f"__global__ void {name}() {{}}\nint of(Job job) {{ return job.handle.{member}; }}\n"
        kernlint.write({f"{name}.cu": source("job.h", code=code)})
    assert "b.cu" not in {one["path"] for one in kernlint.report()["skipped"]}
