"""What `kernlint kernels` says that a kernel requires of its callers."""

import pytest

TRITON = """import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, out_ptr, stride, B: tl.constexpr):
    i = tl.program_id(1) * B + tl.arange(0, B)
    row = tl.load(x_ptr + tl.program_id(0){widen} * stride + i)
    tl.atomic_add(out_ptr, tl.sum(row))

def total(x, out):
    rows, n = x.shape
    {prepare}
    kernel[(rows, n // 256)](x, out, x.stride(0), B=256)
"""


def contract(kernlint, name, program):
    kernlint.write({name: program})
    (kernel,) = kernlint.report(command="kernels")["kernels"]
    return kernel["requires"]


def test_what_a_launch_leaves_open(kernlint):
    assert contract(kernlint, "main.py", TRITON.format(widen="", prepare="pass")) == [
        "`x_ptr` is contiguous in its last axis",
        "`n` is a multiple of 256",
        "`out_ptr` starts at zero",
        "each buffer spans fewer than 2^31 elements",
    ]
    assert "  requires: `n` is a multiple of 256\n" in kernlint("kernels").stdout


def test_what_a_launch_establishes_is_left_out(kernlint):
    prepare = "assert x.stride(1) == 1 and n % 256 == 0; out = torch.zeros(1, device=x.device)"
    program = TRITON.format(widen=".to(tl.int64)", prepare=prepare)
    assert contract(kernlint, "main.py", program) == []


@pytest.mark.parametrize(
    ("name", "program", "expected"),
    [
        (
            "main.cu",
            """__global__ void steps(const float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = x[i + 1] - x[i];
}
""",
            ["`x` has at least `n + 1` elements", "`y` has at least `n` elements"],
        ),
        (
            "main.py",
            """from numba import njit

@njit
def copy(a, b, n):
    for i in range(n):
        b[i] = a[i] / len(a)
""",
            ["`n` is at most `a.shape[0]`", "`n` is at most `b.shape[0]`"],
        ),
        (
            "main.py",
            """import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(x, n):
    kernel[(1,)](x.contiguous(), n, B=1024)
""",
            ["`n` is at most 1024"],
        ),
    ],
)
def test_sizes(kernlint, name, program, expected):
    assert contract(kernlint, name, program) == expected
