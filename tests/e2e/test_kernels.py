"""`kernlint kernels`, and through it the kernel IR."""

import re
import textwrap

from programs import CLEAN, UNKNOWN_KERNEL


def listing(kernlint, program):
    kernlint.write({"main.py": textwrap.dedent(program)})
    return kernlint("kernels", "-v").stdout


def test_pallas(kernlint):
    text = listing(
        kernlint,
        """\
        import jax.numpy as jnp
        from jax.experimental import pallas as pl

        def kernel(x_ref, o_ref):
            @pl.when(pl.program_id(0) == 0)
            def first():
                o_ref[0] = x_ref[pl.ds(2, 4)].sum()

        pl.pallas_call(kernel, jnp.ones(1), grid=3)(jnp.ones(8))
        """,
    )
    assert text == textwrap.dedent(
        """\
        main.py:4:5: pallas kernel kernel
          launched at main.py:9:1 over (3,): kernel(x_ref: float32[8], o_ref: float32[1])
            %0: int32 = block_id 0 as program_id(0) in range(0, 3)
            %1: bool = eq program_id(0), 0
            if %1 {
              call first {
                %2: float32 = load x_ref[2 for 4]
                %3: float32 = opaque array.sum(%2)
                store o_ref[0], %3
              }
            }
          2 accesses: 2 with a known index, 2 proved in bounds, 2 proved free of races
        Of 2 accesses, 100% have a known index and 0% a loaded one.
        100% are proved in bounds, and 100% free of races.
        Found 1 kernel in 1 file: 1 analysed, 0 not.
        """
    )


def test_numba(kernlint):
    text = listing(
        kernlint,
        """\
        from numba import njit, prange

        @njit("(f4[:, :], i4)", parallel=True)
        def total(a, k):
            s = 0
            for i in prange(len(a)):
                row = a[i, 1:]
                s += row[k // 2]
            return s
        """,
    )
    assert text == textwrap.dedent(
        """\
        main.py:4:5: numba kernel total
          for any caller: total(a: float32[a.shape[0], a.shape[1]], k: int32)
            line 5: s: int64
            line 6: i: uint64
            line 7: row: float32[max(0, a.shape[1] - 1)] (A)
            line 8: s: float64
            %0: int32 = argument k
            write k, %0
            write s, 0
            parallel loop i in range(0, a.shape[0], 1) {
              write i, i
              %1: float64 = read s
              %2: int64 = floor_div %0, 2
              %3: int64 = add 1, %2
              %4: float32 = load a[i, %3]
              %5: float64 = add %1, %4
              write s, %5
            }
            %6: float64 = read s
            return
          1 access: 1 with a known index, 0 proved in bounds, 1 proved free of races
            not proved in bounds: no guard or launch was found that limits the index (line 8)
        Of 1 access, 100% have a known index and 0% a loaded one.
        0% are proved in bounds, and 100% free of races.
        An access that is not proved may well be correct. `kernlint check` reports the faults.
        Found 1 kernel in 1 file: 1 analysed, 0 not.
        """
    )


def test_pykokkos(kernlint):
    text = listing(
        kernlint,
        """\
        import pykokkos as pk

        @pk.workunit
        def count(i: int, bins: pk.View1D[pk.int64]):
            pk.atomic_add(bins, [(i - 1) % 4], 1)
        """,
    )
    assert text == textwrap.dedent(
        """\
        main.py:4:5: pykokkos kernel count
          for any caller: count(i: int32, bins: int64[bins.extent(0)])
            %0: int32 = global_id 0 as i0 in range(?, ?)
            write i, i0
            %1: int32 = sub i0, 1
            %2: int32 = trunc_mod %1, 4
            %3: int64 = atomic add bins[%2], 1
          requires: `bins` starts at zero
          1 access: 1 with a known index, 0 proved in bounds, 1 proved free of races
            not proved in bounds: no guard or launch was found that limits the index (line 5)
        Of 1 access, 100% have a known index and 0% a loaded one.
        0% are proved in bounds, and 100% free of races.
        An access that is not proved may well be correct. `kernlint check` reports the faults.
        Found 1 kernel in 1 file: 1 analysed, 0 not.
        """
    )


def test_proofs_for_all_sizes(kernlint):
    kernlint.write(
        {
            "main.cu": """\
            __global__ void scale(float* a, const int* order, int rows, int columns) {
              for (int i = blockIdx.x * 64 + threadIdx.x; i < rows; i += gridDim.x * 64)
                for (int j = 0; j < columns; ++j)
                  a[i * columns + j] = order[order[j]];
            }
            void run(const int* order, unsigned rows, unsigned columns, int blocks) {
              float* a;
              cudaMalloc(&a, sizeof(float) * rows * columns);
              scale<<<blocks, 64>>>(a, order, rows, columns);
            }
            """
        }
    )
    (kernel,) = kernlint.report(command="kernels")["kernels"]
    assert [(a["index"], a["bounds_doubt"], a["race_doubt"]) for a in kernel["accesses"]] == [
        ("known", None, None),
        ("loaded", "the size of the array is not known", None),
        ("known", "the size of the array is not known", None),
    ]


def indices(kernlint, name, program):
    kernlint.write({name: textwrap.dedent(program)})
    (kernel,) = kernlint.report(command="kernels")["kernels"]
    return [access["index"] for access in kernel["accesses"]]


def test_a_counter_that_two_loops_share_is_known(kernlint):
    program = """\
        __global__ void twice(float* a, const int* order, int n) {
          int i;
          for (i = 0; i < n; ++i) a[i] = 0;
          for (i = 0; i < n; ++i) a[i] = 1;
          i = order[0];
          a[i] = 2;
        }
        """
    *plain, last = indices(kernlint, "main.cu", program)
    assert plain == ["known"] * 3
    assert last != "known"


def test_where_an_index_of_triton_comes_from(kernlint):
    program = """\
        import triton, triton.language as tl

        @triton.jit
        def gather(x, starts, order, n):
            for row in range(tl.program_id(0), n, tl.num_programs(0)):
                start = tl.load(starts + row)
                places = tl.load(order + start + tl.arange(0, 8))
                tl.store(x + places, 0)
                tl.store(x + (row ^ n), 1)
        """
    assert indices(kernlint, "main.py", program) == ["known", "loaded", "loaded", "opaque"]


def test_what_is_not_analysed_is_named(kernlint):
    kernlint.write(
        {
            "a.cpp": "#include <sycl/sycl.hpp>",
            "b.cpp": "int main() {}",
            "e.py": UNKNOWN_KERNEL,
            "f.py": UNKNOWN_KERNEL.replace("    return", "    raise Exception\n    return"),
            "g.py": "import numba\nif False:\n    @numba.njit\n    def k(): pass\n",
            "h.py": UNKNOWN_KERNEL.replace("pallas_call", "kernel"),
            "i.py": CLEAN,
        }
    )
    result = kernlint("kernels")
    assert result.returncode == 0
    assert [line for line in result.stdout.splitlines() if "not analysed" in line] == [
        "a.cpp: not analysed: SYCL files are not checked",
        "e.py:4: not analysed: the kernel of this launch is not known",
        "f.py:5: not analysed: evaluation did not reach this `pallas_call`",
        "g.py:4: not analysed: evaluation did not reach `k`",
        "h.py:4: not analysed: the kernel of this launch is not known",
    ]


def test_a_caller_resolves_the_kernel(kernlint):
    caller = "from tools import launch\ndef copy(x_ref, o_ref): pass\nlaunch(copy, 1.0)\n"
    kernlint.write({"tools.py": UNKNOWN_KERNEL, "main.py": caller})
    report = kernlint.report(command="kernels")
    (kernel,) = report["kernels"]
    assert (kernel["name"], kernel["path"], report["skipped"]) == ("copy", "main.py", [])
    assert kernel["uses"][0]["launch"] == {"path": "tools.py", "line": 4, "column": 12}


def test_every_way_to_jit(kernlint):
    listing(
        kernlint,
        """\
        import numba as nb
        from numba import cuda
        from numba.experimental import jitclass
        from numba.extending import overload, register_jitable

        def by_call(x): return x
        fast = nb.njit(by_call, cache=True)

        @nb.guvectorize(["void(f8[:], f8[:])"], "(n)->(n)")
        def gufunc(x, out): out[:] = x

        @register_jitable
        def helper(x): return x

        @cuda.jit
        def device(x): x[cuda.grid(1)] = 0

        @jitclass([])
        class Bag:
            def method(self): return 1

        @overload(len)
        def choose(x):
            def implementation(x): return 1
            return implementation

        def factory(parallel):
            @nb.njit(parallel=parallel)
            def inner(x): return x
            return inner
        """,
    )
    names = [kernel["name"] for kernel in kernlint.report(command="kernels")["kernels"]]
    assert names == ["by_call", "gufunc", "helper", "device", "method", "implementation", "inner"]


def test_the_locals_of_a_typed_function_are_shown(kernlint):
    source = """\
import numpy as np
from numba import njit

@njit("f8(f4[:, ::1])")
def f(a):
    n, m = a.shape
    total = 0
    for i in range(n):
        column = a[:, 0]
        total += (a[i] * 2)[0]
    scaled = a.T * np.float32(2) if n > 2 else a.T
    return total
"""
    kernlint.write({"main.py": source})
    (kernel,) = kernlint.report("-v", command="kernels")["kernels"]
    shown = [(local["line"], local["name"], local["type"]) for local in kernel["uses"][0]["locals"]]
    assert shown == [
        (6, "n", "int64"),
        (6, "m", "int64"),
        (7, "total", "int64"),
        (8, "i", "int64"),
        (9, "column", "float32[n] (A)"),
        (10, "total", "float64"),
        (11, "scaled", "float32[m, n]"),
    ]
    assert "line 9: column: float32[n] (A)" in kernlint("kernels", "-v").stdout


def test_the_ir_of_triton_keeps_widths_tiles_masks_and_reductions(kernlint):
    source = """
        import torch, triton, triton.language as tl

        @triton.jit
        def total(x, out, n, BLOCK: tl.constexpr):
            i = tl.program_id(0).to(tl.int64) * BLOCK + tl.arange(0, BLOCK)
            tl.atomic_add(out, tl.sum(tl.load(x + i, mask=i < n, other=0.0), axis=0))

        total[(4,)](torch.ones(1000), torch.zeros(1), 1000, BLOCK=256)
    """
    printed = re.sub(r"%\d+", "%", listing(kernlint, source))
    for line in (
        "%: int64 = cast program_id(0)",
        "%: int32[BLOCK] = lanes",
        "%: int64[BLOCK] = add %, %",
        "%: bool[BLOCK] = lt %, %",
        "%: float32[BLOCK] = load x[at % if % else 0.0]",
        "%: float32 = reduce sum % along axis -1",
    ):
        assert line in printed
