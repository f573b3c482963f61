"""CUDA in Python strings and notebook cells, and Python's calls of C++. All are model-labelled."""

import json

import pytest
from editing import await_codes

SCALE = """\
extern "C" __global__ void scale(float* x, float factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= factor;
}"""
RACE = SCALE.replace("x[i] *=", "x[0] *=")
CUPY = f"""\
import cupy as cp
import numpy as np
scale = cp.RawKernel(r'''{SCALE}''', "scale")
x = cp.ones(256, dtype=cp.float32)
"""
EXTENSION = """\
#include <torch/extension.h>
__global__ void fill(float* x, int n) { if (threadIdx.x < n) x[threadIdx.x] = 1; }
void fill_cuda(torch::Tensor x, int64_t n) { fill<<<1, 64>>>(x.data_ptr<float>(), n); }
"""
PYBIND = 'PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("fill", &fill_cuda%s); }\n'
LIBRARY = """\
TORCH_LIBRARY(demo, m) { m.def("fill(Tensor(a!) x, " "*, int n=64) -> ()"); }
TORCH_LIBRARY_IMPL(demo, CPU, m) { m.impl("fill", &fill_cpu); }
TORCH_LIBRARY_IMPL(demo, CUDA, m) { m.impl("fill", &fill_cuda); }
"""


def findings_of(kernlint, *arguments):
    """Those of a check in which nothing is skipped."""
    report = kernlint.report(*arguments)
    assert report["skipped"] == []
    assert report["summary"]["kernels"] > 0
    return report["findings"]


def rules_of(kernlint, *arguments):
    return [finding["rule"] for finding in findings_of(kernlint, *arguments)]


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": code})


@pytest.mark.parametrize(
    "program",
    [
        "import cupy\nkernel = cupy.RawKernel(r'''{}''', 'scale')",
        "from cupy import RawModule\nSOURCE = '''{}'''\nmodule = RawModule(code=SOURCE)",
        "import pycuda.compiler as c\nTOP = '#include <cmath>\\n'\nc.SourceModule(TOP + '''{}''')",
        "import torch.utils.cpp_extension as e\ne.load_inline('m', '', ['// é', '''{}'''])",
        "import textwrap, cuda.core\ncuda.core.Program(textwrap.dedent('''{}'''.strip()), 'c++')",
    ],
)
def test_a_finding_stands_at_its_place_in_the_python_file(kernlint, program):
    text = program.format(RACE)
    kernlint.write({"a.py": text})
    for _ in ("cold", "cached"):
        (finding,) = findings_of(kernlint)
        line = text.splitlines()[finding["line"] - 1]
        assert (finding["path"], finding["rule"]) == ("a.py", "cuda-global-race")
        assert line[finding["column"] - 1 :].startswith("x[0]")
    assert "if (i < n) x[0] *= factor;" in kernlint("check").stdout
    kernlint.write({"a.py": program.format(SCALE)})
    assert findings_of(kernlint) == []


def test_escapes_and_joined_literals_are_decoded(kernlint):
    kernlint.write(
        {
            "a.py": r"""import cupy
cupy.RawKernel(
    "#define LAST 40\n"
    "extern \"C\" __global__ void k(float* y) { __shared__ float s[32];\n"
    "  if (y[0] == '\\0') printf(\"none\\n\");\n"
    "  s[LAST] = 0; }",
    "k")
"""
        }
    )
    (finding,) = findings_of(kernlint)
    assert (finding["rule"], finding["line"]) == ("cuda-shared-out-of-bounds", 6)


@pytest.mark.parametrize(
    "source",
    [
        "f'__global__ void k() {{ __shared__ int s[{N}]; s[32] = 0; }}'",
        "'__global__ void k() { __shared__ int s[%(n)d]; s[32 %% 64] = 0; }' % {'n': N}",
    ],
)
@pytest.mark.parametrize(("size", "rules"), [(32, ["cuda-shared-out-of-bounds"]), (1024, [])])
def test_constants_are_put_into_a_template(kernlint, source, size, rules):
    kernlint.write({"a.py": f"import cupy\nN = {size}\ncupy.RawModule(code={source})"})
    assert [rule for rule in rules_of(kernlint) if "bounds" in rule] == rules


def test_the_compilers_flags_define_macros(kernlint):
    source = "__global__ void k() { __shared__ int s[N]; s[8] = 0; }"
    kernlint.write({"a.py": f"import cupy\ncupy.RawKernel({source!r}, 'k', options=('-DN=8',))"})
    assert rules_of(kernlint) == ["cuda-shared-out-of-bounds"]


@pytest.mark.parametrize(
    "program",
    [
        f"import cupy\ncupy.RawModule(code='''{RACE}'''.replace('float', input()))",
        f"SOURCE = '''{RACE}'''",
    ],
)
def test_a_source_that_is_not_known_is_listed(kernlint, program):
    kernlint.write({"a.py": program})
    report = kernlint.report()
    assert report["findings"] == []
    assert report["summary"]["kernels_skipped"] == 1


@pytest.mark.parametrize("magic", ["%%cuda", "%%writefile scale.cu"])
def test_a_cell_of_cuda(kernlint, magic):
    kernlint.write({"a.ipynb": notebook("x = 1", f"{magic}\n{RACE}")})
    (finding,) = findings_of(kernlint)
    assert (finding["cell"], finding["line"], finding["column"]) == (2, 4, 14)
    assert "x[0] *= factor" in kernlint("check").stdout


@pytest.mark.parametrize("comment", ["// {}", "/* {} */"])
def test_a_comment_in_the_cuda_suppresses(kernlint, comment):
    ignore = comment.format("kernlint: ignore[cuda-global-race]")
    source = RACE.replace("factor;", f"factor;  {ignore}")
    kernlint.write(
        {
            "a.py": f"import cupy\ncupy.RawModule(code='''{source}''')",
            "b.ipynb": notebook(f"%%cuda\n{source}"),
        }
    )
    assert findings_of(kernlint) == []


@pytest.mark.parametrize(
    ("launch", "rules"),
    [
        ("scale((2,), (128,), (x, np.float32(2), 256))", []),
        ("scale((2,), (128,), (x, np.float32(2), 256), shared_mem=65536)", []),
        ("scale((1,), (2048,), (x, cp.float32(2), 256))", ["cuda-launch-config"]),
        ("scale((2,), (128,), (x, 2.0, 256))", ["cuda-python-call"]),
        ("scale((2,), (128,), (x, 2, 256))", ["cuda-python-call"]),
        ("scale((2,), (128,), (x, np.float32(2), 512 / 2))", ["cuda-python-call"]),
        ("scale((2,), (128,), (x, np.float32(2)))", ["cuda-python-call"]),
        ("scale((2,), (128,), (cp.ones(256), np.float32(2), 256))", ["cuda-python-call"]),
        ("def run(y, f): scale(((y.size + 127) // 128,), (128,), (y, f, y.size))", []),
        ("def run(y, f): scale((y.size // 128,), (128,), (y, f, y.size))", ["cuda-grid-coverage"]),
        ("def run(given): scale((2,), (128,), given)", []),
        ("import pytest\nwith pytest.raises(TypeError): scale((2,), (128,), (x,))", []),
    ],
)
def test_cupy_binds_the_kernel(kernlint, launch, rules):
    kernlint.write({"a.py": CUPY + launch})
    assert rules_of(kernlint) == rules


@pytest.mark.parametrize(("count", "rules"), [("np.int32(64)", []), ("64", ["cuda-python-call"])])
def test_pycuda_binds_the_kernel(kernlint, count, rules):
    kernlint.write(
        {
            "a.py": f"""\
import numpy as np
import pycuda.driver as drv
from pycuda.compiler import SourceModule
scale = SourceModule('''{SCALE}''').get_function("scale")
x = np.ones(64, np.float32)
scale(drv.InOut(x), np.float32(2), {count}, block=(64, 1, 1))
"""
        }
    )
    assert rules_of(kernlint) == rules


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ("x, 64", []),
        ("x", ["cuda-python-call"]),
        ("x.double(), 64", ["cuda-tensor-type"]),
        ("x.cpu(), 64", ["cuda-memory-space"]),
    ],
)
def test_load_inline_binds_the_function(kernlint, arguments, rules):
    kernlint.write(
        {
            "a.py": f"""\
import torch
from torch.utils.cpp_extension import load_inline
SOURCE = '''{EXTENSION.removeprefix("#include <torch/extension.h>")}'''
class Model:
    def __init__(self):
        self.ops = load_inline("m", "", SOURCE, functions=["fill_cuda"])
x = torch.zeros(64, dtype=torch.float32, device="cuda")
Model().ops.fill_cuda({arguments})
"""
        }
    )
    assert rules_of(kernlint) == rules


@pytest.mark.parametrize(
    ("binding", "call", "message"),
    [
        (PYBIND % "", "_C.fill(x, 64)", None),
        (PYBIND % "", "_C.fill(x)", "nothing for `n`"),
        (PYBIND % "", "_C.fill(x, 64, 1)", "passes 3 arguments"),
        (PYBIND % "", "_C.fill(x, n=64)", "no keyword `n`"),
        (PYBIND % "", "_C.fill(x, 128 / 2)", "a Python `float`"),
        (PYBIND % "", "_C.fill(None, 64)", "`None`"),
        (PYBIND % "", "_C.fill(x.long(), 64)", "is int64, but is read as float32"),
        (PYBIND % "", "other.fill(x)", None),
        (PYBIND % ', py::arg("x"), py::arg("n") = 64', "_C.fill(x)", None),
        (PYBIND % ', "x"_a, "n"_a', "_C.fill(n=64, x=x)", None),
        (PYBIND % ", keywords", "_C.fill(x, n=64)", None),
        (LIBRARY, "torch.ops.demo.fill(x)", None),
        (LIBRARY, "torch.ops.demo.fill.default(x, n=32)", None),
        (LIBRARY, "torch.ops.demo.fill(x, 32)", "passes 2 arguments"),
        (LIBRARY, "torch.ops.demo.fill(x.cpu().double())", None),
    ],
)
def test_a_call_is_held_against_its_binding(kernlint, binding, call, message):
    kernlint.write(
        {
            ".git/HEAD": "",
            "setup.py": "CUDAExtension(name='demo._C', sources=[])",
            "csrc/fill.cu": EXTENSION + "void fill_cpu(torch::Tensor x, int64_t n);\n" + binding,
            "demo/__init__.py": "",
            "demo/ops.py": "import other, torch\nfrom . import _C\n"
            f"x = torch.zeros(64, dtype=torch.float32, device='cuda')\n{call}\n",
        }
    )
    for checked in (".", "demo/ops.py"):
        found = kernlint.report(checked)["findings"]
        assert [(one["path"], one["line"]) for one in found] == [("demo/ops.py", 4)] * bool(message)
        assert all(message in one["message"] for one in found)


def test_verify_does_not_pass_a_kernel_in_a_string(kernlint):
    kernlint.write({"a.py": CUPY})
    result = kernlint("verify")
    assert "1 skipped" in result.stdout


@pytest.mark.parametrize(("start", "line_end"), [("", "\r\n"), ("\ufeff", "\n"), ("# é\n", "\r")])
def test_the_way_a_file_is_saved_changes_nothing(kernlint, start, line_end):
    source = "#define FIRST \\\\\n  0\n" + SCALE.replace("x[i] *=", "x[FIRST] *=")
    text = f"{start}import cupy\ncupy.RawModule(code='''\n{source}''')\n"
    (kernlint.folder / "a.py").write_bytes(text.replace("\n", line_end).encode())
    (finding,) = findings_of(kernlint)
    assert (finding["line"], finding["column"]) == (7 + start.count("\n"), 14)


def test_the_editor_shows_it_while_the_string_is_edited(server):
    server.open("main.py", CUPY.replace(SCALE, RACE))
    while not (diagnostics := server.pushed("main.py")):
        pass
    (shown,) = diagnostics
    assert shown["range"]["start"] == {"line": 4, "character": 13}
    server.change("main.py", {"text": CUPY})
    await_codes(server, "main.py", [])
