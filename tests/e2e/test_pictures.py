"""`kernels --output-format html`, as headless Chromium reads it."""

import subprocess
from html.parser import HTMLParser

import pytest
from conftest import ROOT

SHIFT = """\
__global__ void shift(float* x, const int* places) {
  __shared__ float tile[65];
  tile[threadIdx.x] = x[2 * threadIdx.x];
  x[places[threadIdx.x]] = tile[threadIdx.x + 1];
}
void run(float* x, const int* places) { shift<<<1, 64>>>(x, places); }
"""
TRITON = """\
import triton
import triton.language as tl

@triton.jit
def fill(out, B: tl.constexpr):
    tl.store(out + tl.program_id(0) * B + tl.arange(0, B), 0)

def run(out):
    fill[(4,)](out, B=16)
"""
NUMBA = """\
import numba

@numba.njit(parallel=True)
def spread(sums):
    for i in numba.prange(100):
        sums[3 * i] = 0
"""
PALLAS = """\
import jax.numpy as jnp
from jax.experimental import pallas as pl

def copy(x_ref, o_ref):
    i = pl.program_id(0)
    o_ref[i] = x_ref[i]

x = jnp.ones(8)
pl.pallas_call(copy, x, grid=(8,))(x)
"""


class Page(HTMLParser):
    """`maps` has, by caption, the marks of each map as (row, column, class)."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.text, self.maps, self.open = set(), "", {}, []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "figure":
            self.caption, self.columns, self.marks = "", [], set()
        elif tag == "th" and ("scope", "col") in attributes:
            self.columns.append("")
        elif tag == "tr":
            self.row, self.column = "", 0
        elif tag == "td":
            if (kind := dict(attributes).get("class")) in ("touched", "witness"):
                self.marks.add((self.row, self.columns[self.column], kind))
            self.column += 1
        if tag in ("figcaption", "small", "th", "td"):
            self.open = [tag, dict(attributes).get("scope")]

    def handle_endtag(self, tag):
        if tag == "figure":
            self.maps[self.caption] = self.marks
        if tag in ("figcaption", "th"):
            self.open = []

    def handle_data(self, data):
        self.text += data
        if self.open == ["figcaption", None]:
            self.caption += data
        elif self.open == ["th", "col"]:
            self.columns[-1] += data.strip()
        elif self.open == ["th", "row"]:
            self.row += data


@pytest.fixture
def picture(kernlint, tmp_path_factory):
    def show(files):
        kernlint.write(files)
        assert kernlint("kernels", "--output-format=html", "-o", "page.html").returncode == 0
        profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
        options = ["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]
        command = ["chromium", *options, profile, (kernlint.folder / "page.html").as_uri()]
        return Page(subprocess.check_output(command, text=True, timeout=100))

    return show


def test_the_maps_of_a_cuda_kernel_and_the_witness_of_its_race(picture):
    page = picture({"a.cu": SHIFT})
    assert ("thread 3", "6", "touched") in page.maps["Line 3 reads x[2 * threadIdx.x]"]
    assert ("thread 63", "126", "touched") in page.maps["Line 3 reads x[2 * threadIdx.x]"]
    assert ("thread 1", "1", "witness") in page.maps["Line 3 writes tile[threadIdx.x]"]
    assert ("thread 0", "1", "witness") in page.maps["Line 4 reads tile[threadIdx.x + 1]"]
    assert page.maps["Line 4 writes x[places[threadIdx.x]]"] == set()
    for part in ("cuda-shared-race", "__shared__ float tile[65];", "x has at least"):
        assert part in page.text
    assert "void run" not in page.text


def test_the_maps_of_tiles_and_of_parallel_loops(picture):
    maps = picture({"a.py": TRITON, "b.py": NUMBA}).maps
    assert ("program 2", "33", "touched") in maps["Line 6 writes out"]
    assert ("iteration 5", "15", "touched") in maps["Line 6 writes sums[3 * i] = 0"]


def test_a_witness_in_rows_of_tiles_stands_at_its_offset(picture):
    maps = picture({"a.py": (ROOT / "examples/triton_softmax.py").read_text()}).maps
    assert {("program 0", "1003", "witness"), ("program 1", "1003", "touched")} <= maps[
        "Line 14 writes y_ptr"
    ]


def test_a_map_has_the_terms_of_the_findings(picture):
    rows = {row for marks in picture({"a.py": PALLAS}).maps.values() for row, _, _ in marks}
    assert "grid step 3" in rows


def test_the_page_says_what_it_cuts_and_keeps_the_findings_there(picture):
    body = "  // Filler.\n" * 400 + "  if (threadIdx.x < 7) __syncthreads();\n"
    source = "__global__ void k() {\n" + body + "}\nvoid run() { k<<<1, 64>>>(); }\n"
    page = picture({"a.cu": source})
    assert "These are the first 400 of its 403 lines." in page.text
    assert "cuda-divergent-barrier" in page.text


def test_cuda_in_a_python_string(picture):
    page = picture({"a.py": f'import cupy\nkernel = cupy.RawKernel("""{SHIFT}""", "shift")\n'})
    assert ("thread 1", "1", "witness") in page.maps["Line 4 writes tile[threadIdx.x]"]


def test_source_text_and_file_names_stay_text(picture):
    hostile = "</pre><script>document.body.remove()</script><img src=x onerror=alert(1)> &lt;"
    source = SHIFT.replace("[65];", f"[65]; // {hostile}")
    page = picture({"<video>.cu": source, "<audio>.cpp": "#include <sycl/sycl.hpp>\n"})
    for part in (hostile, "<video>.cu:1", "<audio>.cpp"):
        assert part in page.text
    assert page.tags.isdisjoint({"script", "img", "video", "audio", "link", "a"})
