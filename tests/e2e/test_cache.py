"""Neither the cache nor sharding changes a result."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import CACHE_NAME
from programs import CUDA_ERROR, ERROR, PALLAS_KERNEL, PALLAS_LAUNCH
from rule_tests import correct_applications, faulty_applications

HEADER = "__global__ void fill(float* x) {}\nconstexpr int threads = 256;\n"
LAUNCH = '#include "k.cuh"\nvoid run(float* x) { fill<<<1, threads>>>(x); }\n'
CHANGES = {
    "an import": {"kernel.py": PALLAS_KERNEL.replace("o_ref)", "y_ref, o_ref)")},
    "a new module that hides another": {"kernel/__init__.py": "def copy(x_ref): ...\n"},
    "an include": {"k.cuh": HEADER.replace("256", "2048")},
    "a pin": {"requirements.txt": "jax==0.10.2\n"},
    "the configuration": {".kernlint.yaml": 'versions: {jax: "0.9.0"}\n'},
    "a flag": {".kernlint.yaml": "cpp: {flags: [-Dthreads=x]}\n"},
}


@pytest.fixture
def results(kernlint, monkeypatch, tmp_path_factory):
    """The folder of a cache of its own."""
    folder = tmp_path_factory.mktemp("own")
    shared = tmp_path_factory.getbasetemp() / "cache" / CACHE_NAME / "precompiled-headers"
    shared.mkdir(parents=True, exist_ok=True)
    (folder / CACHE_NAME).mkdir()
    (folder / CACHE_NAME / "precompiled-headers").symlink_to(shared)
    monkeypatch.setenv("KERNLINT_CACHE_DIR", str(folder))
    return folder / CACHE_NAME / "results"


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_is_seen(kernlint, results, change):
    kernlint.write({"kernel.py": PALLAS_KERNEL, "main.py": PALLAS_LAUNCH + "pl.load\n"})
    kernlint.write({"k.cuh": HEADER, "main.cu": LAUNCH})
    before = kernlint.report()
    stamps = {entry: entry.stat().st_ino for entry in results.iterdir()}
    assert len(stamps) >= 2
    assert kernlint.report() == before
    assert {entry: entry.stat().st_ino for entry in results.iterdir()} == stamps
    kernlint.write(change)
    assert before != kernlint.report() == kernlint.report("--no-cache")


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:-9] + b"?" * 9])
def test_a_damaged_cache(kernlint, results, damage):
    kernlint.write({"a.py": ERROR, "a.cu": CUDA_ERROR})
    before = kernlint.report()
    for entry in results.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert kernlint.report() == before


def test_a_file_with_kernels_in_two_languages_is_analysed_once(kernlint, results):
    kernlint.write({"a.py": ERROR + "import warp\n@warp.kernel\ndef k(x): ...\n"})
    before = kernlint.report()
    assert before["findings"]
    assert before["skipped"]
    stamps = {entry: entry.stat().st_mtime_ns for entry in results.iterdir()}
    assert kernlint.report() == before
    assert {entry: entry.stat().st_mtime_ns for entry in results.iterdir()} == stamps


def test_a_cache_that_cannot_be_written(kernlint, results):
    kernlint.write({"a.py": ERROR})
    results.write_text("in the way")
    result = kernlint("check")
    assert (result.returncode, result.stderr) == (1, "")
    assert [path.name for path in kernlint.folder.iterdir()] == ["a.py"]


def test_runs_at_once_and_clean(kernlint, results):
    kernlint.write({f"a{n}.py": ERROR for n in range(40)})
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda _: kernlint.report(), range(8)))
    assert reports == [kernlint.report("--no-cache")] * 8
    assert kernlint("clean").stdout == f"Removed {results.parent}\n"
    assert not results.exists()


def test_warm_runs_and_shards_give_the_whole_run(kernlint, results):
    for program in faulty_applications() + correct_applications():
        program.write_under(kernlint.folder)
    whole = kernlint.report()
    assert len(whole["findings"]) > 150
    assert kernlint.report() == whole
    for count in (2, 7):
        shards = [kernlint.report("--shard", f"{n + 1}/{count}") for n in range(count)]
        for key in ("findings", "skipped"):
            assert [item for shard in shards for item in shard[key]] == whole[key]
        assert sum(shard["summary"]["kernels"] for shard in shards) == whole["summary"]["kernels"]
        assert max(len(shard["findings"]) for shard in shards) < len(whole["findings"])


OVERRUN = """\
__global__ void fill(float* x) { __shared__ float s[SLOTS]; s[threadIdx.x] = x[threadIdx.x]; }
void run(float* x) { fill<<<1, 256>>>(x); }
"""


@pytest.mark.parametrize("header", ['"small.h"', "<small.h>"])
def test_a_header_that_is_only_asked_about_appears(kernlint, results, header):
    choice = f"#if __has_include({header})\n#define SLOTS 128\n#else\n#define SLOTS 256\n#endif\n"
    kernlint.write({"src/a.cu": choice + OVERRUN, "include/other.h": ""})
    assert kernlint.places("src", "--", "-Iinclude") == []
    kernlint.write({"src/small.h" if header.startswith('"') else "include/small.h": ""})
    assert kernlint.places("src", "--", "-Iinclude") == [("src/a.cu", 6)]


def test_a_nearer_header_takes_the_place_of_one_that_a_macro_names(kernlint, results):
    source = '#define NAME "sizes.h"\n#include NAME\n' + OVERRUN
    kernlint.write({"src/a.cu": source, "far/sizes.h": "#define SLOTS 256\n", "near/other.h": ""})
    assert kernlint.places("src", "--", "-Inear", "-Ifar") == []
    kernlint.write({"near/sizes.h": "#define SLOTS 128\n"})
    assert kernlint.places("src", "--", "-Inear", "-Ifar") == [("src/a.cu", 3)]


@pytest.mark.parametrize("variable", ["CPATH", "CPLUS_INCLUDE_PATH"])
def test_the_environment_gives_another_header(kernlint, tmp_path_factory, monkeypatch, variable):
    kernlint.write({"a.cu": "#include <slots_of_a.h>\n" + OVERRUN})
    for slots, expected in ((256, []), (128, [("a.cu", 2)])):
        folder = tmp_path_factory.mktemp("include")
        (folder / "slots_of_a.h").write_text(f"#define SLOTS {slots}\n")
        monkeypatch.setenv(variable, str(folder))
        assert kernlint.places() == expected
