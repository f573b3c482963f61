"""What code is for: `--target`, `targets`, and how a fork of Triton is known without them."""

import pytest

ODD_BLOCK = """\
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr):
    tl.store(x_ptr + tl.arange(0, 100), 1.0)
"""
SMALL_DOT = ODD_BLOCK.replace(
    "tl.store(x_ptr + tl.arange(0, 100), 1.0)",
    "tl.store(x_ptr, tl.sum(tl.dot(tl.zeros((16, 8), tl.float16), tl.zeros((8, 16), tl.float16))))",
)
REPORTED = [("main.py", 6)]


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("# It also runs on an Ascend NPU.\n", REPORTED),
        ('import torch\nDEVICE = "npu" if hasattr(torch, "npu") else "cuda"\n', REPORTED),
        ("import torch_npu\n", []),
        ("def late():\n    from triton.language.extra.cann import extension\n", []),
        ('import importlib\nimportlib.import_module("torch_mlu")\n', []),
    ],
)
def test_an_import_shows_a_fork_and_a_word_does_not(kernlint, tail, expected):
    kernlint.write({"main.py": ODD_BLOCK + tail})
    assert kernlint.places() == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("requirements.txt", "triton-ascend==3.2.0\n", []),
        ("pyproject.toml", '[project]\ndependencies = ["torch_npu"]\n', []),
        ("pyproject.toml", '[project.optional-dependencies]\nnpu = ["triton-ascend"]\n', REPORTED),
        ("pyproject.toml", '[project]\nkeywords = ["triton-ascend"]\n', REPORTED),
        ("pyproject.toml", '[tool.hatch.envs.npu]\ndependencies = ["torch-npu"]\n', REPORTED),
        ("pyproject.toml", '[tool.setuptools]\npackages = ["flagtree"]\n', REPORTED),
        ("setup.py", '"""We do not support torch_npu yet."""\n', REPORTED),
        ("setup.cfg", "[metadata]\ndescription = Like FlagTree\n", REPORTED),
        ("requirements-npu.txt", "triton-ascend\n", REPORTED),
        ("setup.py", "needs = ['triton-ascend'] if NPU else ['triton']\n", REPORTED),
        (".kernlint.yaml", "targets: [ascend]\n", []),
        (".kernlint.yaml", "targets: [ascend, sm_90]\n", REPORTED),
    ],
)
def test_a_project_is_for_a_fork_if_it_cannot_do_without(kernlint, name, text, expected):
    kernlint.write({"main.py": ODD_BLOCK, name: text})
    assert kernlint.places() == expected


@pytest.mark.parametrize(
    ("path", "is_for_fork"),
    [
        ("ops/_ascend/a.py", True),
        ("ops/triton_ascend.py", True),
        ("ops/gather_mlu.py", True),
        ("ops/ascending.py", False),
        ("ascend.py", False),
    ],
)
def test_a_back_end_that_is_named_for_a_fork_is_for_it(kernlint, path, is_for_fork):
    kernlint.write({"ops/__init__.py": "", "ops/_ascend/__init__.py": "", path: ODD_BLOCK})
    assert kernlint.places() == ([] if is_for_fork else [(path, 6)])


def test_a_file_for_a_fork_may_give_its_options_to_any_launch(kernlint):
    launch = "from options import extra\nkernel[(1,)](None, **extra)\n"
    options = "extra = {'multibuffer': False}\n"
    kernlint.write({"main.py": ODD_BLOCK.replace("100", "64") + launch, "options.py": options})
    assert len(kernlint.places()) == 1
    kernlint.write({"options.py": "import torch_npu\n" + options})
    assert kernlint.places() == []


def test_the_option_wins_over_the_configuration_the_imports_and_the_cache(kernlint):
    kernlint.write({"main.py": ODD_BLOCK + "import torch_npu\n", ".kernlint.yaml": "targets: musa"})
    assert kernlint.places() == []
    assert kernlint.places("--target", "gpu") == REPORTED
    assert kernlint.places("--target", "ascend") == []
    assert kernlint.places("--target", "ascend", "--target", "gfx942") == REPORTED


def test_an_override_gives_some_files_their_own_targets(kernlint):
    configuration = "overrides: [{files: [npu], targets: [ascend]}]\ntargets: [gpu]\n"
    kernlint.write({"main.py": ODD_BLOCK, "npu/a.py": ODD_BLOCK, ".kernlint.yaml": configuration})
    assert kernlint.places() == REPORTED


@pytest.mark.parametrize(("target", "expected"), [("sm_90", REPORTED), ("gfx942", []), ("xpu", [])])
def test_only_nvidia_has_a_least_size_for_dot(kernlint, target, expected):
    kernlint.write({"main.py": SMALL_DOT})
    assert kernlint.places("--target", target) == expected


def test_a_tpu_target_turns_on_its_rules(kernlint):
    source = """\
import jax.numpy as jnp
from jax.experimental import pallas as pl

def copy(x_ref, o_ref):
    o_ref[...] = x_ref[...]

x = jnp.ones((64, 256))
spec = pl.BlockSpec((8, 64), lambda i, j: (i, j))
pl.pallas_call(copy, x, grid=(8, 4), in_specs=[spec], out_specs=spec)(x)
"""
    kernlint.write({"main.py": source})
    assert kernlint.places() == []
    findings = kernlint.report("--target", "tpu-v5e")["findings"]
    assert {finding["rule"] for finding in findings} == {"pallas-tpu-block-shape"}


def test_an_unknown_target_is_refused(kernlint):
    kernlint.write({"main.py": ODD_BLOCK})
    result = kernlint("check", "--target", "asend")
    assert result.returncode == 2
    assert "unknown target `asend`" in result.stderr
    kernlint.write({".kernlint.yaml": "\ntargets: [h100]\n"})
    assert (
        ".kernlint.yaml:2: error: not analysed: unknown target `h100`" in kernlint("check").stderr
    )


def test_doctor_shows_the_targets_and_triton(kernlint):
    kernlint.write({"requirements.txt": "triton-ascend\n"})
    rows = [" ".join(line.split()) for line in kernlint("doctor").stdout.splitlines()]
    assert "targets ascend, by `requirements.txt`" in rows
    assert "triton not found" in rows
