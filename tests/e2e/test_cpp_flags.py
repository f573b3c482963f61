"""Flags from a compilation database, and the headers that a file is read with."""

import json

import pytest
from conftest import Kernlint

LAUNCH = """\
__global__ void clear(float* x) { x[threadIdx.x] = 0; }
void run(float* x) { clear<<<1, THREADS>>>(x); }
"""
OVERRUN = """\
__global__ void fill(float* x) { __shared__ float s[{}]; s[threadIdx.x] = x[threadIdx.x]; }
void run(float* x) { fill<<<1, 256>>>(x); }
void other(float* x) { clear<<<1, 2048>>>(x); }
"""


def database(directory, commands):
    entries = [{"directory": str(directory), "file": f, "command": c} for f, c in commands.items()]
    return {"compile_commands.json": json.dumps(entries)}


@pytest.mark.parametrize(
    "command",
    [
        "nvcc -DA=1,THREADS=2048",
        "ccache /opt/bin/nvcc -D A,THREADS=2048",
        "nvcc '-DTHREADS=max(2048\\,1)'",
        "nvcc -Xcompiler -O2,-DTHREADS=2048",
        "clang++ -DTHREADS=2048 -DOTHER=1,THREADS=1",
        "clang++ -Xclang -include -Xclang m.h",
        "clang++ -Xpreprocessor -D -Xpreprocessor THREADS=2048",
        "g++ --include=m.h",
        "g++ --include m.h",
        "g++ -imacros m.h",
        "g++ -Wp,-DTHREADS=2048",
        "g++ -Wp,-MD,a.d,-D,THREADS=2048",
        "g++ @self.rsp",
    ],
)
def test_each_form_of_a_flag(kernlint, command):
    files = {"a.cu": LAUNCH, "m.h": "#define THREADS 2048\n", "self.rsp": "@self.rsp -include m.h"}
    kernlint.write(files | database(kernlint.folder, {"a.cu": f"{command} -c a.cu"}))
    assert kernlint.places("a.cu") == [("a.cu", 2)]


@pytest.mark.parametrize("built_in", ["real", "link"])
@pytest.mark.parametrize("checked", ["real", "link"])
def test_a_project_behind_a_link(kernlint, built_in, checked):
    project = Kernlint(kernlint.folder / "real")
    commands = {"a.cu": "nvcc -Iinclude -DTHREADS=2048", "b.cu": "nvcc -Iinclude -DTHREADS=256"}
    source = "#include <launch.h>\n"
    project.write({"a.cu": source, "b.cu": source, "include/launch.h": LAUNCH, "c.cu": LAUNCH})
    project.write(database(kernlint.folder / built_in, commands | {"c.cu": "nvcc -DTHREADS=32"}))
    (kernlint.folder / "link").symlink_to("real")
    assert kernlint.places(checked) == [(f"{checked}/include/launch.h", 2)]


def test_a_header_of_the_project_that_is_named_like_one_of_the_system(kernlint):
    source = '#include <memory.h>\n#include "memory.h"\n' + LAUNCH
    kernlint.write({"src/memory.h": "constexpr int THREADS = 2048;\n", "src/gpu/a.cu": source})
    report = kernlint.report()
    assert ([one["line"] for one in report["findings"]], report["skipped"]) == ([4], [])


@pytest.mark.parametrize(
    ("header", "size"),
    [
        ("#define SLOTS 128", "SLOTS"),
        ("namespace sizes { constexpr int slots = 128; }", "sizes::slots"),
        ("enum { rows = 2, slots = 128 };", "slots"),
        ("struct Sizes { static constexpr int slots = 128; };", "Sizes::slots"),
        ("#define HALF 64", "WHOLE"),
        ("#define SMALL", "CHOSEN"),
    ],
)
def test_a_header_of_constants_alone_shows_the_faults_that_depend_on_it(kernlint, header, size):
    derived = '#include "sizes.h"\n#define WHOLE (2 * HALF)\n'
    choice = "#ifdef SMALL\n#define CHOSEN 128\n#endif\n"
    includes = '#include "derived.h"\n#include "choice.h"\n__global__ void clear(float*) {}\n'
    files = {"sizes.h": f"{header}\n", "derived.h": derived, "choice.h": choice}
    kernlint.write(files | {"a.cu": includes + OVERRUN.replace("{}", size), "pyproject.toml": ""})
    assert kernlint.places() == [("a.cu", 4), ("a.cu", 6)]
    (finding,) = kernlint.report("sizes.h")["findings"]
    assert (finding["line"], finding["labels"][-1]["path"]) == (4, "sizes.h")
