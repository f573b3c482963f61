"""Measure what ten times the input costs, and how soon input past a limit is refused."""

import argparse
import os
import resource
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import Contender, Cost, forget_results, run_once

Files = dict[str, str]
ROUNDS = 5
IMPORTS = """\
import jax, numba, numpy as np, torch, triton, triton.language as tl
from jax.experimental import pallas as pl
"""


def repeat(text: str, count: int) -> str:
    """`$` becomes the number of each copy, and `?` the next one."""
    return "".join(text.replace("$", str(n)).replace("?", str(n + 1)) for n in range(count))


KERNELS = """
@numba.njit(parallel=True)
def total$(x):
    out = np.zeros(x.shape[0])
    for i in numba.prange(x.shape[0]):
        for j in range(x.shape[1]):
            out[i] += x[i, j] * $
    return out

def scale_kernel$(x_ref, o_ref):
    o_ref[...] = x_ref[...] * $

def scale$(x):
    spec = pl.BlockSpec((8, 128), lambda i: (i, 0))
    shape = jax.ShapeDtypeStruct(x.shape, x.dtype)
    grid = (x.shape[0] // 8,)
    return pl.pallas_call(scale_kernel$, shape, grid=grid, in_specs=[spec], out_specs=spec)(x)

@triton.jit
def shift_kernel$(x, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x + at, tl.load(x + at, mask=at < n) + $, mask=at < n)

def shift$(x):
    shift_kernel$[(triton.cdiv(x.numel(), 128),)](x, x.numel(), BLOCK=128)
"""
LAUNCH = """\
    shape = jax.ShapeDtypeStruct(x.shape, x.dtype)
    return pl.pallas_call(copy, shape)(x)

def copy(x_ref, o_ref):
    o_ref[...] = x_ref[...]
"""
CUDA_KERNEL = """
__global__ void add$(float* x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] += $;
}
void launch$(float* x, int n) { add$<<<(n + 255) / 256, 256>>>(x, n); }
"""


def module(*parts: str) -> Files:
    return {"main.py": IMPORTS + "".join(parts)}


def numba_kernel(count: int) -> Files:
    head = "@numba.njit(parallel=True)\ndef f(x, out):\n  for i in numba.prange(len(x)):\n"
    return module(head, repeat("    v$ = x[i, $] * 2\n    out[i, $] = v$ + 1\n", count))


def pallas_kernel(count: int) -> Files:
    line = "    v$ = x_ref[...] * $\n    o_ref[...] += v$\n"
    return module("def f(x):\n", LAUNCH, repeat(line, count))


def triton_kernel(count: int) -> Files:
    head = "@triton.jit\ndef f(x, y, n):\n    at = tl.program_id(0) * 64 + tl.arange(0, 64)\n"
    line = "    v$ = tl.load(x + $ * n + at, at < n)\n    tl.store(y + $ * n + at, v$, at < n)\n"
    launch = "def g(x, y, n):\n    f[(triton.cdiv(n, 64),)](x, y, n)\n"
    return module(head, repeat(line, count), launch)


def cuda_kernel(count: int) -> Files:
    lines = repeat("  y[$ * n + i] = x[$ * n + i] * 2;\n", count)
    head = "__global__ void f(float* x, float* y, int n) {\n  int i = threadIdx.x;\n"
    return {"main.cu": head + "  if (i >= n) return;\n" + lines + "}\n"}


def flags(count: int) -> Files:
    tests = repeat("    if flag$:\n        x = x * $\n        extras.append(x)\n", count)
    return module("def f(x", repeat(", flag$", count), "):\n    extras = []\n", tests, LAUNCH)


def calls(count: int) -> Files:
    return module(
        repeat("def f$(x):\n    return f?(x + 1)\n", count), f"def f{count}(x):\n", LAUNCH
    )


NUMBA = "import numpy as np\nfrom numba import njit, prange\n"
FIXABLE = "@njit\ndef f$(n):\n    return np.zeros(n, dtype=int)\n"
PARALLEL_LOOP = """\
@njit(parallel=True)
def op$(x):
    out = np.zeros(x.shape[0])
    for i in prange(x.shape[0]):
        out[i] = x[i] * $
    return out
"""
TRITON_MODULE = """\
import torch, triton, triton.language as tl
@triton.jit
def k$(x, y, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(y + at, tl.load(x + at, mask=at < n) + $, mask=at < n)
def op$(x):
    y = torch.empty_like(x)
    k$[(triton.cdiv(x.numel(), 128),)](x, y, x.numel(), BLOCK=128)
    return y
"""
BLOCK_SUM = """\
inline __global__ void k$(float* x) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = x[t] * $;
  __syncthreads();
  for (int h = 128; h > 0; h >>= 1) {
    if (t < h) s[t] += s[t + h];
    __syncthreads();
  }
  if (t == 0) x[0] = s[0];
}
"""


def copies(name: str, text: str, count: int) -> Files:
    """`$` becomes the number of each file."""
    return {name.replace("$", str(n)): text.replace("$", str(n)) for n in range(count)}


def importers(count: int) -> Files:
    user = "import numpy as np\nfrom big import *\ndef f():\n    return op$(np.zeros(1000))\n"
    return {"big.py": NUMBA + repeat(PARALLEL_LOOP, count)} | copies("u$.py", user, count)


def reexports(count: int) -> Files:
    test = "import torch\nfrom pkg import *\ndef f():\n    op$(torch.zeros(1000, device='cuda'))\n"
    package = {"pyproject.toml": "", "pkg/__init__.py": repeat("from .m$ import *\n", count)}
    return package | copies("pkg/m$.py", TRITON_MODULE, count) | copies("tests/t$.py", test, count)


def shared_header(count: int) -> Files:
    source = '#include "h.cuh"\nvoid g$(float* x) { k$<<<1, 256>>>(x); }\n'
    header = "#pragma once\n#include <vector>\n" + repeat(BLOCK_SUM, 2 * count)
    return {"h.cuh": header} | copies("s$.cu", source, count)


def unknown_names(count: int) -> Files:
    user = "void h$(lib::Thing$& t) { Widget$ w = make_widget$(t); use_it$(w, FLAG_$); }\n"
    return {"main.cu": "#include <lib/lib.h>\n" + repeat(user, count) + repeat(CUDA_KERNEL, 1)}


# The smaller count, and what makes the files for a count.
GROWTH: dict[str, tuple[int, Callable[[int], Files]]] = {
    "files": (100, lambda n: {f"m{i}.py": IMPORTS + repeat(KERNELS, 1) for i in range(n)}),
    "kernels in a Python file": (100, lambda n: module(repeat(KERNELS, n))),
    "kernels in a CUDA file": (100, lambda n: {"main.cu": repeat(CUDA_KERNEL, n)}),
    "statements in a Numba kernel": (500, numba_kernel),
    "statements in a Pallas kernel": (500, pallas_kernel),
    "statements in a Triton kernel": (500, triton_kernel),
    "statements in a CUDA kernel": (500, cuda_kernel),
    "flags in a wrapper": (100, flags),
    "calls in a chain": (200, calls),
    "findings with a fix": (500, lambda n: {"main.py": NUMBA + repeat(FIXABLE, n)}),
    "importers and kernels of one module": (50, importers),
    "modules that a package re-exports, and their tests": (50, reexports),
    "sources and kernels of one header": (10, shared_header),
    "functions with unknown names": (300, unknown_names),
}
# What a run must and must not print, where that is not a clean result.
RESULTS = {
    "findings with a fix": ("Fixable", "not fully"),
    "functions with unknown names": ("Checked 1 kernel", "did not finish"),
}
# What each refusal says, and the files.
EXCESS: dict[str, tuple[str, Callable[[], Files]]] = {
    "200 MiB of Python": ("16 MiB", lambda: module("x = 1\n" * ((200 << 20) // 6))),
    "17 MiB of CUDA": ("16 MiB", lambda: {"main.cu": "__global__ void f();\n" * (850 << 10)}),
    "300 MiB of a notebook": ("256 MiB", lambda: {"main.ipynb": " " * (300 << 20)}),
    "a million brackets": ("1000", lambda: module("x = ", "(" * 10**6, ")" * 10**6)),
    "100,000 signs": ("1000", lambda: module("x = ", "-" * 10**5, "1")),
    "2,000 indents": ("1000", lambda: module(*(" " * n + "if x:\n" for n in range(2000)))),
}


def cost_of(contender: Contender, files: Files) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        while files:
            name, text = files.popitem()
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_text(text)
            del text
        costs = [run_once(contender, Path(scratch)) for _ in range(ROUNDS)]
    columns = zip(*((cost.cpu, cost.wall, cost.megabytes) for cost in costs), strict=True)
    return Cost(*map(statistics.median, columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    check = [str(parser.parse_args().kernlint.resolve()), "check"]
    with tempfile.TemporaryDirectory() as cache:
        # The precompiled headers stay, or their making would hide the growth.
        os.environ["KERNLINT_CACHE_DIR"] = cache
        print("| input | from | CPU time | ratio | memory | ratio |\n" + "| --- " * 6 + "|")
        for name, (count, make) in GROWTH.items():
            proof, disproof = RESULTS.get(name, ("no findings", "not fully"))
            whole = Contender("kernlint", check, proof, disproof, lambda: forget_results(cache))
            small, large = cost_of(whole, make(count)), cost_of(whole, make(10 * count))
            time = f"{1000 * large.cpu:.0f} ms | {large.cpu / small.cpu:.1f}"
            memory = f"{large.megabytes:.0f} MB | {large.megabytes / small.megabytes:.1f}"
            print(f"| {name} | {count} | {time} | {memory} |", flush=True)
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        print("\n| input | refused after |\n| --- | --- |")
        for name, (reason, files) in EXCESS.items():
            cost = cost_of(Contender("kernlint", check, reason), files())
            print(f"| {name} | {1000 * cost.wall:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
