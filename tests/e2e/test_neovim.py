"""The server under a client that we did not write, set up as the manual says."""

import json
import os
import re
import subprocess

import pytest
from conftest import ROOT

NEOVIM = ROOT / "build/neovim/bin/nvim"
PYTHON = """\
import numpy as np
from numba import njit

@njit
def counts():
    ones = np.ones(4)
    face = "😀"; return np.zeros(4, dtype=int)
"""
CPP = """\
#include <Kokkos_Core.hpp>

void fill(int n) {
  Kokkos::View<double*> x("x", n);
  Kokkos::parallel_for("😀", n, [&](int i) { x(i) = 1; });
}
"""


@pytest.mark.skipif(not NEOVIM.exists(), reason="Neovim is installed with micromamba")
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@pytest.mark.parametrize(
    ("name", "text", "rule", "faulty", "mended", "hint"),
    [
        (
            "main.py",
            PYTHON,
            "numba-invalid-dtype",
            "np.zeros(4, dtype=int)",
            "np.zeros(4, dtype=np.int64)",
            ": float64[4]",
        ),
        ("main.cpp", CPP, "kokkos-reference-capture", "[&]", "KOKKOS_LAMBDA", ": float64[n]"),
    ],
    ids=["python", "cpp"],
)
def test_a_finding_is_seen_fixed_and_cleared(
    kernlint, name, text, rule, faulty, mended, hint, encoding
):
    setup = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1]
    kernlint.write({name: text, "setup.lua": setup})
    environment = {
        **os.environ,
        **{f"XDG_{kind}_HOME": str(kernlint.folder) for kind in ("CACHE", "DATA", "STATE")},
        "PATH": f"{ROOT / 'build/bin'}:{os.environ['PATH']}",
        "SETUP": "setup.lua",
        "FILE": name,
        "ENCODING": encoding,
    }
    command = [NEOVIM, "--clean", "--headless", "-n", "-l", ROOT / "tests/e2e/neovim.lua"]
    result = subprocess.run(
        command, cwd=kernlint.folder, env=environment, capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stderr
    shown = {"rule": rule, "underlined": faulty, "hint": hint, "encoding": encoding}
    assert json.loads(result.stdout) == shown
    assert (kernlint.folder / name).read_text() == text.replace(faulty, mended)
