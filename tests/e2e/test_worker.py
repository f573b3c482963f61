"""`kernlint-clang` may fail in any way, and its cache may be in any state."""

import pytest
from conftest import ROOT
from programs import CUDA_ERROR, ERROR

WORKER = ROOT / "build/bin/kernlint-clang"


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("own-cache")
    monkeypatch.setenv("KERNLINT_CACHE_DIR", str(folder))
    return folder


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("kill -SEGV $$", "crashed on it, with signal 11"),
        ("exit 3", "exit status 3"),
        ("echo nonsense; exit", "no answer that this kernlint can read"),
        ("exec sleep 100", "did not finish it in 8 seconds"),
    ],
    ids=["crash", "exit", "nonsense", "hang"],
)
def test_a_failure_costs_one_file(kernlint, stand_in, monkeypatch, failure, cause):
    kernlint.write({"fine.cu": CUDA_ERROR})
    kernlint("check")
    kernlint.write({"doomed.cu": CUDA_ERROR})
    stand_in(
        "cat > request.$$\n"
        f"if grep -aq doomed.cu request.$$; then {failure}; fi\n"
        f"exec {WORKER} < request.$$"
    )
    monkeypatch.setenv("KERNLINT_CLANG_TIMEOUT", "8")
    result = kernlint("check", "--exit-zero")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert line.startswith("doomed.cu")
    assert cause in line
    assert "fine.cu:2:" in result.stdout


def test_a_missing_worker_is_named(kernlint, monkeypatch):
    monkeypatch.setenv("KERNLINT_CLANG", "/absent/kernlint-clang")
    kernlint.write({"main.cu": CUDA_ERROR})
    result = kernlint("check")
    assert result.returncode == 2
    assert "`/absent/kernlint-clang` cannot be started" in result.stderr


def test_a_timeout_must_be_a_number(kernlint, monkeypatch):
    monkeypatch.setenv("KERNLINT_CLANG_TIMEOUT", "soon")
    result = kernlint("check")
    assert result.returncode == 2
    assert "KERNLINT_CLANG_TIMEOUT is `soon`" in result.stderr


def test_only_kernel_code_starts_it(kernlint, stand_in):
    stand_in("touch started")
    kernlint.write(
        {
            "main.py": ERROR,
            "plain.cpp": "int main() {}\n",
            "load.py": "import mobula\nmobula.op.load('Scale')\n",
            "Scale/Scale.cpp": "MOBULA_KERNEL scale_kernel(const int n, float* x) {}\n",
        }
    )
    assert kernlint.places("main.py", "plain.cpp") == [("main.py", 5)]
    assert not (kernlint.folder / "started").exists()
    kernlint("check", "load.py")
    assert (kernlint.folder / "started").exists()


def test_a_damaged_cache_is_rebuilt_and_clean_removes_it(kernlint, cache):
    kernlint.write({"main.cu": CUDA_ERROR})
    assert kernlint.places() == [("main.cu", 2)]
    (header,) = cache.rglob("*.pch")
    whole = header.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2]):
        header.write_bytes(damaged)
        kernlint.write({"main.cu": f"{CUDA_ERROR}// {len(damaged)}: no stored result fits.\n"})
        assert kernlint.places() == [("main.cu", 2)]
        assert header.stat().st_size > len(damaged)
    assert kernlint("clean").returncode == 0
    assert list(cache.iterdir()) == []


def test_it_works_with_no_cache(kernlint, cache, monkeypatch):
    kernlint.write({"main.cu": CUDA_ERROR})
    assert kernlint.places("--no-cache") == [("main.cu", 2)]
    assert list(cache.iterdir()) == []
    monkeypatch.setenv("KERNLINT_CACHE_DIR", str(kernlint.folder / "main.cu"))
    assert kernlint.places() == [("main.cu", 2)]


def test_files_share_precompiled_headers_with_no_cache(kernlint, stand_in, monkeypatch):
    kernlint.write({f"{name}.cu": CUDA_ERROR for name in "abc"})
    temporary = kernlint.folder / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    stand_in(f'"{WORKER}" && ls -i temporary/*/*.pch >> seen')
    assert len(kernlint.places("--no-cache", "--jobs=1")) == 3
    seen = (kernlint.folder / "seen").read_text().splitlines()
    assert seen == [seen[0]] * 3
    assert list(temporary.iterdir()) == []
