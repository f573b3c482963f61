"""The CUDA backend's toolchains: the host's compiler, the real nvcc, and a mock of a GPU."""

import shutil

import pytest
from conftest import ROOT
from rule_tests import program_named
from verifying import TOGETHER, only_verdict, verdicts

pytestmark = TOGETHER
NVCC = ROOT / "build/cuda/bin/nvcc"
PYTHON = """import math

from numba import cuda


@cuda.jit
def count(labels, counts):
    i = cuda.grid(1)
    if i < labels.shape[0]:
        cuda.atomic.add(counts, labels[i], 1)


@cuda.jit
def round_up(values, out):
    i = cuda.grid(1)
    if i < values.shape[0]:
        out[i] = values[math.ceil(i / 4) * 4]


def main(labels, counts, values, out):
    count[(len(labels) + 127) // 128, 128](labels, counts)
    round_up[(len(values) + 127) // 128, 128](values, out)
"""
CPP = """__global__ void clear(float* cells, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    cells[i] = 0;
}
void run(float* cells, int n) { clear<<<(n + 63) / 64, 64>>>(cells, n); }
"""
# The forms in which compute-sanitizer reports.
RACE = """\
========= {level}: Race reported between Write access at clear(float *, int)+0x70 in {path}:4
=========     and Read access at clear(float *, int)+0x90 in {path}:3 [128 hazards]
=========
========= RACECHECK SUMMARY: 1 hazard displayed ({errors})
"""
OVERRUN = """\
========= Invalid __global__ write of size 4 bytes
=========     at clear(float *, int)+0x90 in {path}:4
=========     by thread (32,0,0) in block (0,0,0)
=========     Saved host backtrace up to driver entry point at kernel launch time
=========
========= ERROR SUMMARY: 1 error
"""
UNSUPPORTED = """\
========= Error: Device not supported.
=========
========= ERROR SUMMARY: 1 error
"""


@pytest.fixture
def toolkit(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "toolkit"
    shutil.copytree(ROOT / "tests/tools/mock_cuda", folder, dirs_exist_ok=True)
    monkeypatch.setenv("CUDACXX", str(folder / "bin/nvcc"))
    return folder


# `benchmarks/verify.py` takes all applications.
@pytest.mark.skipif(not NVCC.exists(), reason="nvcc is installed with micromamba")
def test_nvcc_compiles_the_applications(kernlint, monkeypatch):
    monkeypatch.setenv("CUDACXX", str(NVCC))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    for test in (
        "cuda/template_conflict/mixed_template_types",
        "cuda/launch_config/block_3d_over_1024",
        "numba/cuda_divergent_barrier/cuda_barrier_in_branch",
        "numba/cuda_allocation/cuda_numpy_allocation",
    ):
        program_named(f"{test}: repaired").write_under(kernlint.folder)
    kernels = verdicts(kernlint, "--backend=cuda").values()
    assert [(one["status"], one["ran_on"]) for one in kernels] == [("passed", ["host"])] * 4
    assert all(one["reason"].endswith("nvcc compiles it") for one in kernels)


@pytest.mark.skipif(not NVCC.exists(), reason="nvcc is installed with micromamba")
def test_what_cannot_run_on_the_host_is_still_compiled(kernlint, monkeypatch):
    monkeypatch.setenv("CUDACXX", str(NVCC))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    kernlint.write({"main.cu": CPP.replace("cells[i] = 0", 'asm volatile("membar.gl;")')})
    verdict = only_verdict(kernlint, "--backend=cuda")
    assert (verdict["status"], verdict["ran_on"]) == ("compiled", [])
    assert verdict["reason"].startswith("main.cu:4: inline PTX cannot run on the host")


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_the_host_needs_only_a_compiler(kernlint, monkeypatch, compiler):
    monkeypatch.setenv("CXX", compiler)
    kernlint.write(
        {
            "main.cu": CPP,
            "fold.cu": CPP.replace("clear", "fold").replace(
                "cells[i] = 0", "cells[int(sqrtf(i))] += 1"
            ),
        }
    )
    result = kernlint("verify", "--backend=cuda")
    assert "main.cu:1: clear: passed on the host" in result.stdout
    assert "fold.cu:1: fold: failed on the host" in result.stdout
    assert "--> fold.cu:4:5" in result.stdout
    assert kernlint("verify", "--backend=cuda").stdout == result.stdout


def test_a_missing_compiler_says_how_to_get_one(kernlint, monkeypatch):
    kernlint.write({"main.cu": CPP})
    monkeypatch.setenv("CXX", "no-such-compiler")
    result = kernlint("verify", "--backend=cuda")
    assert result.returncode == 2
    assert "install GCC or Clang" in result.stderr


def test_a_missing_nvcc_says_how_to_get_it(kernlint, monkeypatch):
    kernlint.write({"main.cu": CPP})
    monkeypatch.setenv("CUDACXX", "no-such-nvcc")
    result = kernlint("verify", "--backend=cuda")
    assert result.returncode == 2
    assert "install NVIDIA's CUDA toolkit" in result.stderr


def test_the_default_backend_names_the_other(kernlint):
    kernlint.write({"main.cu": CPP})
    assert only_verdict(kernlint)["reason"] == "it is for `--backend cuda`"


def test_emitted_kernels_run_on_the_grid_of_their_launch(kernlint, toolkit):
    (toolkit / "bin/compute-sanitizer").unlink()
    kernlint.write({"main.py": PYTHON})
    found = verdicts(kernlint, "--backend=cuda")
    assert found["count"]["status"] == "passed"
    assert found["count"]["ran_on"] == ["host", "gpu"]
    assert found["round_up"]["status"] == "failed"
    assert found["round_up"]["run"]["line"] == 17
    assert "a grid of 1, with blocks of 128" in found["round_up"]["run"]["inputs"]


def verdict_after(kernlint, monkeypatch, tool, report, **fields):
    path = kernlint.folder / "main.cu"
    monkeypatch.setenv(f"MOCK_{tool}", report.format(**{"path": path, **fields}))
    kernlint.write({"main.cu": CPP})
    return only_verdict(kernlint, "--backend=cuda")


@pytest.mark.parametrize(
    "fields",
    [
        {"level": "Error", "errors": "1 error, 0 warnings"},
        {"level": "Warning", "errors": "0 errors, 1 warning"},
        {"level": "Error", "errors": "1 error, 0 warnings", "path": "main.cu"},
    ],
)
def test_a_race_is_a_failure(kernlint, toolkit, monkeypatch, fields):
    verdict = verdict_after(kernlint, monkeypatch, "racecheck", RACE, **fields)
    assert verdict["status"] == "failed"
    assert verdict["reason"] == "main.cu:4: two threads race on shared memory"


def test_an_overrun_is_a_failure(kernlint, toolkit, monkeypatch):
    verdict = verdict_after(kernlint, monkeypatch, "memcheck", OVERRUN)
    assert verdict["status"] == "failed"
    assert verdict["reason"] == "main.cu:4: Invalid __global__ write of size 4 bytes"


def test_any_other_complaint_is_no_pass(kernlint, toolkit, monkeypatch):
    verdict = verdict_after(kernlint, monkeypatch, "memcheck", UNSUPPORTED)
    assert verdict["status"] == "inconclusive"
    assert "Device not supported" in verdict["reason"]


def test_a_pass_on_the_gpu_alone_says_what_racecheck_does_not_see(kernlint, toolkit):
    kernlint.write({"main.cu": CPP.replace("cells[i] = 0", 'asm volatile("")')})
    verdict = only_verdict(kernlint, "--backend=cuda")
    assert (verdict["status"], verdict["ran_on"]) == ("passed", ["gpu"])
    assert "races were checked in shared memory only" in verdict["reason"]
