"""What the program says to a user who is lost, or who waits."""

import pytest
from conftest import ROOT
from programs import CUDA_ERROR, ERROR
from terminals import shown_by


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["check", "--unsafe-fix"], "did you mean `--unsafe-fixes`?"),
        (["check", "--selct=numba"], "did you mean `--select`?"),
        (["check", "--output-format", "sarf"], "did you mean `sarif`?"),
        (["check", "--ignore", "block-rank"], "did you mean `pallas-block-rank`?"),
        (["chekc"], "did you mean `check`?"),
        (["."], "did you mean `check .`?"),
        (["check", "--shard", "0/2"], "such as `--shard 2/4`"),
        (["check", "--config", "gone.yaml"], "gone.yaml: it cannot be read: No such file"),
    ],
)
def test_a_wrong_call(kernlint, arguments, advice):
    result = kernlint(*arguments)
    assert result.returncode == 2
    assert advice in result.stderr


def test_doctor(kernlint, monkeypatch):
    kernlint.write({".kernlint.yaml": 'versions: {jax: "0.8.3"}', "requirements.txt": "numba>=0.6"})
    text = " ".join(kernlint("doctor").stdout.split())
    assert "jax 0.8.3, by .kernlint.yaml numba from 0.6.0, by requirements.txt triton not" in text
    assert "C++ works" in text
    monkeypatch.setenv("KERNLINT_CLANG", "/nowhere/worker")
    kernlint.write({".kernlint.yaml": "versoins: {}"})
    result = kernlint("doctor")
    assert result.returncode == 2
    assert "did you mean `versions`?" in result.stdout
    assert "`/nowhere/worker` cannot be started" in result.stdout


def on_a_terminal(kernlint):
    return shown_by([ROOT / "build/bin/kernlint", "check"], cwd=kernlint.folder).decode()


def test_colour_on_a_terminal_unless_no_color_is_set(kernlint, monkeypatch):
    kernlint.write({"a.py": ERROR})
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", "")
    assert "31merror" in on_a_terminal(kernlint)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "31merror" not in on_a_terminal(kernlint)


def test_a_long_run_shows_its_progress_on_a_terminal_alone(kernlint, monkeypatch):
    worker = f'#!/bin/sh\nsleep 0.6\nexec "{ROOT}/build/bin/kernlint-clang"\n'
    kernlint.write({"a.cu": CUDA_ERROR, "slow": worker})
    (kernlint.folder / "slow").chmod(0o755)
    monkeypatch.setenv("KERNLINT_CLANG", str(kernlint.folder / "slow"))
    monkeypatch.setenv("TERM", "xterm")
    assert "Analysed 1 of 1 file\r\x1b[K" in on_a_terminal(kernlint)
    assert kernlint("check", "--no-cache").stderr == ""


def test_verbose_names_the_slowest_files(kernlint, stand_in):
    kernlint.write({f"{name}.cu": CUDA_ERROR for name in ("a", "b", "c", "d", "e", "slow")})
    kernlint("check", "a.cu")
    stand_in(
        "cat > request.$$\n"
        "if grep -aq slow.cu request.$$; then sleep 3; fi\n"
        f"exec {ROOT}/build/bin/kernlint-clang < request.$$"
    )
    kernlint.write({"a.cu": CUDA_ERROR + "\n"})
    heading, first, *_ = kernlint("check", "-v").stderr.splitlines()
    assert (heading, first.split()[1:]) == ("The slowest files:", ["s", "slow.cu"])
    assert kernlint("check", "-v").stderr == ""
