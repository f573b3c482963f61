"""Hover and inlay hints."""

from conftest import ROOT
from editing import REFRESHING, await_method, hover, with_hints
from programs import PALLAS_KERNEL, PALLAS_LAUNCH

PALLAS = """\
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def scale(x_ref, w_ref: jax.Ref, o_ref):
    s = "😀"; y = x_ref[...].astype(jnp.float32)
    y *= w_ref[...]

    @pl.when(pl.program_id(0) == 0)
    def _():
        total = y.sum(axis=1)

    o_ref[...] = y

def run(x, bm):
    m, _ = x.shape
    w = jnp.ones(128, jnp.bfloat16)
    rows = pl.BlockSpec((bm, 128), lambda i: (i, 0))
    out = jax.ShapeDtypeStruct((m, 128), jnp.float32)
    specs = [rows, pl.BlockSpec((128,), lambda i: (0,))]
    return pl.pallas_call(scale, out, grid=(m // bm,), in_specs=specs, out_specs=rows)(x, w)
"""
NUMBA = """\
import numpy as np
from numba import njit

@njit
def rows(table):
    n, k = table.shape
    sums = np.zeros(n, np.float32)
    for i in range(n):
        row = table[i]
        sums[i] = row.sum()
    return sums

rows(np.ones((3, 4)))
rows(np.ones((5, 6)))
"""
KOKKOS = """\
#include <Kokkos_Core.hpp>

void fill(int n) {
  Kokkos::View<double**> table("table", n, 3);
  Kokkos::parallel_for("fill", n, KOKKOS_LAMBDA(int i) { table(i, 0) = i; });
}
"""


def open_checked(server, name, text):
    """A hover does not wait long for the analysis."""
    server.open(name, text)
    server.pulled(name)


def test_inlay_hints_show_the_arrays_of_a_kernel(server):
    server.open("main.py", PALLAS)
    shown = with_hints(server, "main.py", PALLAS)
    assert [line for line in shown.splitlines() if "«" in line] == [
        "def scale(x_ref«: ?[bm, 128]», w_ref «bfloat16[128]»: jax.Ref, "
        "o_ref«: float32[bm, 128]»):",
        '    s = "😀"; y«: float32[bm, 128]» = x_ref[...].astype(jnp.float32)',
        "        total«: float32[bm]» = y.sum(axis=1)",
    ]


def test_hover_tells_where_a_ref_comes_from(server):
    open_checked(server, "main.py", PALLAS)
    text = hover(server, "main.py", PALLAS, "w_ref[...]")
    assert "w_ref: bfloat16[128]" in text
    assert "operand `args[1]`: ``jnp.ones(128, jnp.bfloat16)`` at [`main.py:17`]" in text
    assert "spec: ``pl.BlockSpec((128,), lambda i: (0,))`` at [`main.py:20`]" in text
    assert "operand `outputs[0]`" in hover(server, "main.py", PALLAS, "o_ref[...]")


def test_hover_knows_host_code_and_says_nothing_of_the_rest(server):
    open_checked(server, "main.py", PALLAS)
    assert "w: bfloat16[128]" in hover(server, "main.py", PALLAS, "w)\n")
    assert hover(server, "main.py", PALLAS, "import") is None
    assert hover(server, "main.py", PALLAS, "bm):") is None


def test_hover_lists_the_launches_of_a_kernel(server):
    open_checked(server, "main.py", PALLAS)
    for part in ("scale(x_ref", "scale, out"):
        assert "launched over (m // bm,) at [`main.py:21`]" in hover(
            server, "main.py", PALLAS, part
        )
    open_checked(server, "rows.py", NUMBA)
    text = hover(server, "rows.py", NUMBA, "rows(table")
    assert text.index("rows(table: float64[3, 4])") < text.index("rows(table: float64[5, 6])")


def test_hover_shows_the_contract_of_a_kernel(server):
    program = """from numba import njit

@njit
def clear(a, n):
    for i in range(n):
        a[i] = 0
"""
    open_checked(server, "main.py", program)
    assert "- requires: `n` is at most `a.shape[0]`" in hover(server, "main.py", program, "clear(a")


def test_a_name_with_several_types_shows_them(server):
    server.open("main.py", NUMBA)
    shown = with_hints(server, "main.py", NUMBA)
    assert "sums«: float32[3] | float32[5]» =" in shown
    assert "row«: float64[4] | float64[6]» =" in shown
    assert "for i in" in shown
    uncalled = NUMBA[: NUMBA.index("rows(np")]
    server.change("main.py", {"text": uncalled})
    assert "sums«: float32[n]» =" in with_hints(server, "main.py", uncalled)


def test_triton_has_shapes_too(server):
    text = (ROOT / "examples/triton_softmax.py").read_text()
    server.open("main.py", text)
    assert "x«: ?[next_power_of_2(width)]» =" in with_hints(server, "main.py", text)
    assert "weights: ?[next_power_of_2(width)]" in hover(server, "main.py", text, "weights /")
    assert "launched over (rows,)" in hover(server, "main.py", text, "softmax_kernel(")


def test_cpp_has_shapes_too(server):
    cuda = (ROOT / "examples/cuda_saxpy.cu").read_text()
    server.open("main.cu", cuda)
    server.open("main.cpp", KOKKOS)
    assert "const T* x«: float32[1048576]», T* y«" in with_hints(server, "main.cu", cuda)
    assert "launched over (4096" in hover(server, "main.cu", cuda, "saxpy(")
    assert 'table«: float64[n, 3]»("table"' in with_hints(server, "main.cpp", KOKKOS)
    assert "table: float64[n, 3]" in hover(server, "main.cpp", KOKKOS, "table(i")


def test_a_pointer_into_an_array_does_not_get_its_shape(server):
    cuda = (ROOT / "examples/cuda_saxpy.cu").read_text().replace("2.0f, x,", "2.0f, x + 1,")
    server.open("main.cu", cuda)
    assert "const T* x, T* y«" in with_hints(server, "main.cu", cuda)


def test_plain_text_for_a_client_without_markdown(start_server):
    server = start_server(
        capabilities={"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}
    )
    open_checked(server, "main.py", PALLAS)
    assert hover(server, "main.py", PALLAS, "y.sum") == "y: float32[bm, 128]\n"


def test_inlay_hints_can_be_turned_off_and_on(start_server):
    server = start_server(capabilities=REFRESHING, initializationOptions={"inlayHints": False})
    server.open("main.py", PALLAS)
    assert with_hints(server, "main.py", PALLAS) == PALLAS
    server.notify("workspace/didChangeConfiguration", settings={"kernlint": {"inlayHints": True}})
    await_method(server, "workspace/inlayHint/refresh")
    assert "«" in with_hints(server, "main.py", PALLAS)


def test_editing_a_launch_refreshes_the_hints_of_its_kernel(kernlint, start_server):
    kernlint.write({"kernel.py": PALLAS_KERNEL, "main.py": PALLAS_LAUNCH})
    server = start_server(capabilities=REFRESHING)
    server.open("main.py")
    server.open("kernel.py")
    assert "float32[8]" in with_hints(server, "kernel.py", PALLAS_KERNEL)
    server.change("main.py", {"text": PALLAS_LAUNCH.replace("(8)", "(16)")})
    await_method(server, "workspace/inlayHint/refresh")
    assert "float32[16]" in with_hints(server, "kernel.py", PALLAS_KERNEL)
