"""Nothing that was not checked passes as checked: it is found, or it is listed."""

import pytest

BODY = "def kernel(x_ptr):\n    tl.store(x_ptr + tl.arange(0, 100), 1.0)\n"
TRITON = """\
import triton
import triton.language as tl

@triton.jit
def fill(x_ptr, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + at, 0.0, mask=at < n)

"""
CUDA = "__global__ void fill(float* x) { x[threadIdx.x] = 0; }\n"


def rules_in(kernlint, files):
    kernlint.write(files)
    return [finding["rule"] for finding in kernlint.report()["findings"]]


def only_loss(kernlint, files):
    """The one entry in `skipped` of a program with no finding, and the summary."""
    kernlint.write(files)
    report = kernlint.report()
    assert report["findings"] == []
    assert kernlint("check").returncode == 0
    assert kernlint("check", "--fail-on-skipped").returncode == 1
    (loss,) = report["skipped"]
    return loss, report["summary"]


@pytest.mark.parametrize(
    "head",
    [
        "from vllm.triton_utils import tl, triton\n@triton.jit",
        "import triton\nfrom mylib import tl\n@triton.jit",
        'import pytest\ntr = pytest.importorskip("triton")\ntl = tr.language\n@tr.jit',
        'from importlib import import_module\ntl = import_module("triton.language")\n'
        '@import_module("triton").jit',
        'import pytest\ntr = pytest.importorskip(modname="triton")\ntl = tr.language\n@tr.jit',
        'tr = __import__("triton.language")\ntl = tr.language\n@tr.jit',
    ],
)
def test_triton_is_checked_however_it_is_imported(kernlint, head):
    assert rules_in(kernlint, {"main.py": f"{head}\n{BODY}"}) == ["triton-power-of-two"]


def test_a_star_import_gives_tritons_builtins(kernlint):
    source = "import triton\nfrom triton.language import *\n@triton.jit\n" + BODY.replace("tl.", "")
    assert rules_in(kernlint, {"main.py": source}) == ["triton-power-of-two"]


def test_a_kernel_under_an_unknown_decorator_is_listed(kernlint):
    source = f"import triton.language as tl\nfrom mylib import compile\n@compile\n{BODY}"
    loss, summary = only_loss(kernlint, {"main.py": source})
    assert "python.aliases" in loss["reason"]
    assert summary["kernels_skipped"] == 1


@pytest.mark.parametrize(
    ("source", "language"),
    [
        ("import cutlass.cute as cute\n@cute.kernel\ndef k(x): ...", "CuTe DSL"),
        ("import helion\n@helion.kernel()\ndef k(x): ...", "Helion"),
        ("import flydsl.compiler as flyc\n@flyc.kernel\ndef k(x): ...", "FlyDSL"),
        ("from warp import *\n@kernel\ndef k(x): ...", "Warp"),
        (
            "try:\n    import warp\nexcept ImportError:\n    warp = Mock()\n"
            "@warp.kernel\ndef k(): ...",
            "Warp",
        ),
        ('SOURCE = "__global__ void ${name}(float* x) { x[0] = 0; }"', "CUDA"),
        ("import warp as wp\n@wp.kernel\ndef k(x): ...", "Warp"),
        ("from taichi import kernel\nclass A:\n    @kernel\n    def k(self): ...", "Taichi"),
        (
            "import tilelang, tilelang.language as T\n"
            "@tilelang.jit\ndef make():\n    @T.prim_func\n    def k(x): ...\n    return k",
            "TileLang",
        ),
        ('def make(t):\n    return f"__global__ void k({t}* x) {{ x[0] = 0; }}"', "CUDA"),
    ],
)
def test_other_languages_are_listed_by_name(kernlint, source, language):
    loss, summary = only_loss(kernlint, {"main.py": source + "\n"})
    assert loss["reason"].startswith(f"{language} kernels")
    assert (summary["kernels"], summary["kernels_skipped"]) == (1, 1)


def test_cuda_in_a_docstring_or_a_comment_is_no_kernel(kernlint):
    kernlint.write({"main.py": f'"""Makes:\n{CUDA}"""\n# {CUDA}warp = kernel = 32\n'})
    assert kernlint.report()["skipped"] == []


def python_chain(depth):
    calls = "".join(f"def f{i}(x, b):\n    f{i + 1}(x, b)\n" for i in range(depth))
    last = f"def f{depth}(x, b):\n    fill[(1,)](x, 7, BLOCK=b)\n"
    return f"{TRITON}{calls}{last}def main(x):\n    f0(x, 96)\n"


def device_chain(depth):
    calls = [f"__device__ void f{i + 1}(float* x) {{ f{i}(x); }}\n" for i in range(depth)]
    return (
        f"__device__ void f0(float* x) {{ x[0] += threadIdx.x; }}\n{''.join(calls)}"
        f"__global__ void k(float* x) {{ f{depth}(x); }}\n"
        "void run(float* x) { k<<<1, 64>>>(x); }\n"
    )


def stores_then_race(count):
    stores = "  s[threadIdx.x] = x[threadIdx.x];\n  __syncthreads();\n" * count
    return (
        f"__global__ void k(float* x) {{\n  __shared__ float s[64];\n{stores}"
        "  s[threadIdx.x] = x[threadIdx.x] + 1;\n  x[threadIdx.x] = s[63 - threadIdx.x];\n}\n"
        "void run(float* x) { k<<<1, 64>>>(x); }\n"
    )


@pytest.mark.parametrize(
    ("name", "make"),
    [("main.py", python_chain), ("main.cu", device_chain), ("main.cu", stores_then_race)],
)
def test_a_fault_is_found_at_any_size(kernlint, name, make):
    (rule,) = rules_in(kernlint, {name: make(2)})
    assert rules_in(kernlint, {name: make(40)}) == [rule]


def launches_in_loop(count):
    blocks = [128] * (count - 1) + [96]
    return f"{TRITON}def main(x):\n    for b in {blocks}:\n        fill[(1,)](x, 7, BLOCK=b)\n"


def test_a_long_loop_makes_its_kernel_partial(kernlint):
    assert rules_in(kernlint, {"main.py": launches_in_loop(32)}) == ["triton-power-of-two"]
    loss, summary = only_loss(kernlint, {"main.py": launches_in_loop(33)})
    assert (loss["line"], summary["kernels_partial"], summary["kernels_skipped"]) == (11, 1, 0)
    assert "1 kernel was only partly analysed" in kernlint("check").stdout
    told = kernlint("check", "-v")
    assert "main.py:11: partly analysed: a loop is too long" in told.stdout + told.stderr


def large_dict(count):
    entries = {f"k{i}": 64 for i in range(count)} | {"last": 96}
    return f"{TRITON}SIZES = {entries}\ndef main(x):\n    fill[(1,)](x, 7, BLOCK=SIZES['last'])\n"


def filled_list(count):
    filling = f"    sizes = []\n    for i in range({count}):\n        sizes.append(96)\n"
    return f"{TRITON}def main(x):\n{filling}    fill[(1,)](x, 7, BLOCK=sizes[0])\n"


def long_helper(count):
    helper = "def helper(x, b):\n" + "    y = x + x * 2\n" * count + "    f0(x, b)\n"
    return python_chain(2).replace("f0(x, 96)", "helper(x, 96)") + helper


def numba_calls(count):
    arrays = ", ".join(["np.ones((2, 2))"] * count + ["np.ones(2)"])
    return (
        "import numba, numpy as np\n@numba.njit\ndef corner(a):\n    return a[0, 0]\n"
        f"for a in [{arrays}]:\n    corner(a)\n"
    )


@pytest.mark.parametrize("make", [python_chain, large_dict, filled_list, long_helper, numba_calls])
def test_a_fault_past_a_budget_is_not_passed_in_silence(kernlint, make):
    assert len(rules_in(kernlint, {"main.py": make(3)})) == 1
    kernlint.write({"main.py": make(600)})
    assert kernlint.report()["summary"]["kernels_partial"] == 1
    assert kernlint("check", "--fail-on-skipped").returncode == 1


RECURSIVE_PYTHON = """\
def shrink(x, block):
    if block > 100:
        return shrink(x, block - 32)
    fill[(1,)](x, 7, BLOCK=block)
def main(x):
    shrink(x, 128)
"""
RECURSIVE_CUDA = """\
void grow(float* x, int n) { if (n < 2048) grow(x, 2 * n); else fill<<<1, n>>>(x); }
void run(float* x) { grow(x, 512); }
"""


@pytest.mark.parametrize(
    "files", [{"a.py": TRITON + RECURSIVE_PYTHON}, {"a.cu": CUDA + RECURSIVE_CUDA}]
)
def test_a_recursive_call_is_listed(kernlint, files):
    kernlint.write(files)
    assert any("recursive" in loss["reason"] for loss in kernlint.report()["skipped"])


@pytest.mark.parametrize(
    ("directives", "count"), [("#if 0", 0), ("#if 0 || defined(A)", 1), ("#if 0\n#elif A", 1)]
)
def test_only_what_no_macro_can_turn_on_is_passed_over(kernlint, directives, count):
    kernlint.write({"main.cu": f"{directives}\n{CUDA}#endif\n"})
    assert len(kernlint.report()["skipped"]) == count


def test_a_table_of_functions_is_no_kernel(kernlint):
    kernlint.write({"main.py": TRITON + "TABLE = {(1,): print}\nTABLE[(1,)](3)\n"})
    assert kernlint.report()["skipped"] == []


def test_a_budget_that_no_launch_depends_on_is_no_loss(kernlint):
    main = "def main(x):\n    for i in range(100):\n        print(i)\n"
    main += "        fill[(1,)](x, 7, BLOCK=8)\n"
    kernlint.write({"main.py": TRITON + main})
    assert kernlint.report()["skipped"] == []


def tuned(blocks):
    configs = f"[triton.Config({{'BLOCK': b, 'PAD': p}}) for b in {blocks} for p in (16, 32)]"
    kernel = TRITON.replace("@triton.jit", f"@triton.autotune({configs}, key=[])\n@triton.jit")
    kernel = kernel.replace("BLOCK: tl.constexpr", "BLOCK: tl.constexpr, PAD: tl.constexpr")
    return kernel + "def main(x):\n    fill[(1,)](x, 7)\n"


def test_every_config_is_run_or_the_kernel_is_partial(kernlint):
    too_large = [16, 32, 2**21, 64, 128]
    assert rules_in(kernlint, {"main.py": tuned(too_large)}) == ["triton-power-of-two"]
    loss, _ = only_loss(kernlint, {"main.py": tuned([2**n for n in range(4, 13)])})
    assert "first 16" in loss["reason"]


@pytest.mark.parametrize(
    ("host", "reason"),
    [
        ("def main(x, grid):\n    fill[grid](x, 7, BLOCK=8)\n", "its grid is not known"),
        ("def main(*all):\n    fill[(1,)](*all)\n", "`*` arguments"),
        ("def main(x, any):\n    any[(1,)](x, 7, BLOCK=8)\n", "its kernel is not known"),
    ],
)
def test_a_python_launch_that_is_not_bound_is_listed(kernlint, host, reason):
    loss, _ = only_loss(kernlint, {"main.py": TRITON + host})
    assert loss["line"] == 10
    assert reason in loss["reason"]
    assert "1 launch was not understood" in kernlint("check").stdout


def test_a_launch_is_bound_by_a_caller_in_another_file(kernlint):
    wrapper = TRITON + "def run(x, grid):\n    fill[grid](x, 7, BLOCK=8)\n"
    caller = "from wrapper import run\ndef main(x):\n    run(x, (4,))\n"
    kernlint.write({"wrapper.py": wrapper, "main.py": caller})
    assert kernlint.report()["skipped"] == []


def test_a_library_with_no_launch_is_not_partial(kernlint):
    kernlint.write({"main.py": TRITON, "main.cu": CUDA})
    report = kernlint.report()
    assert (report["skipped"], report["summary"]["kernels_partial"]) == ([], 0)


def test_a_launch_of_a_kernel_from_outside_the_project_is_listed(kernlint):
    caller = "__global__ void fill(float* x);\nvoid run(float* x) { fill<<<1, 64>>>(x); }\n"
    loss, _ = only_loss(kernlint, {"main.cu": caller})
    assert (loss["path"], loss["line"]) == ("main.cu", 2)


def test_a_launch_that_the_preprocessor_hides_is_listed(kernlint):
    host = "#ifndef __CUDA_ARCH__\nvoid run(float* x) { fill<<<1, 2048>>>(x); }\n#endif\n"
    loss, _ = only_loss(kernlint, {"main.cu": CUDA + host})
    assert "-U__CUDA_ARCH__" in loss["reason"]
    assert kernlint.places("--", "-U__CUDA_ARCH__") == [("main.cu", 3)]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        (
            "cudaLaunchConfig_t c = {}; c.gridDim = 1; c.blockDim = 2048;"
            "cudaLaunchKernelEx(&c, fill, x);",
            ["cuda-launch-config"],
        ),
        ("fill<<<1, 64, 64 * 1024>>>(x);", ["cuda-launch-config"]),
        ("fill<<<1, 64, 48 * 1024>>>(x);", []),
        (
            "cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);"
            "fill<<<1, 64, 64 * 1024>>>(x);",
            [],
        ),
    ],
)
def test_cuda_launches_are_judged(kernlint, host, expected):
    assert rules_in(kernlint, {"main.cu": f"{CUDA}void run(float* x) {{ {host} }}\n"}) == expected


def test_a_hidden_call_with_many_optional_arguments_is_analysed_in_full(kernlint):
    flags = ", ".join(f"F{i}: tl.constexpr" for i in range(24))
    arguments = ", ".join(f"x if F{i} else None" for i in range(24))
    kernel = f"@triton.jit\ndef outer(x, inner: tl.constexpr, {flags}):\n    inner({arguments})\n"
    kernlint.write({"main.py": TRITON + kernel})
    assert kernlint.report()["skipped"] == []
