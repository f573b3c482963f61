"""Where the versions of the frameworks come from."""

import pytest

USES_LOAD = """\
from jax.experimental import pallas as pl

def first(x_ref):
    return pl.load(x_ref, (0,))

def second(x_ref):
    return pl.load(x_ref, (1,))
"""
ALLOWED, UNKNOWN, REMOVED = [], ["note"], ["error", "error"]
OLD = "lib/python3.12/site-packages/jax-0.8.3.dist-info/METADATA"
NEW = OLD.replace("0.8.3", "0.10.2")


def severities(kernlint, files):
    kernlint.write({"src/main.py": USES_LOAD, **files})
    return [finding["severity"] for finding in kernlint.report()["findings"]]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("requirements.txt", "jax==0.8.3\n", ALLOWED),
        ("requirements.txt", "\ufeffJAX[cuda12] == 0.9.0 ; python_version >= '3.11'\r\n", REMOVED),
        ("requirements.txt", "jax>=0.4.30,<0.9\n", ALLOWED),
        ("requirements.txt", "jax~=0.8.1\n", ALLOWED),
        ("requirements.txt", "jax==0.8.*\n", ALLOWED),
        ("requirements.txt", "jax>=0.9\n", REMOVED),
        ("requirements.txt", "jax>=0.8\n", UNKNOWN),
        ("requirements.txt", "jax<=0.9.0\n", UNKNOWN),
        ("requirements.txt", "jaxlib==0.8.3\njax-triton==0.3.0\n# jax==0.8.3\n", UNKNOWN),
        ("requirements.txt", "jax==0.8.3; os_name == 'nt'\njax==0.9.1\n", UNKNOWN),
        ("requirements/base.in", "jax==0.8.3\n", ALLOWED),
        ("pyproject.toml", '[project]\ndependencies = ["numpy>=2", "jax==0.8.3"]\n', ALLOWED),
        ("pyproject.toml", '[tool.poetry.dependencies]\njax = "^0.8.1"\n', ALLOWED),
        ("pyproject.toml", 'jax = {extras = ["tpu"], version = ">=0.9"}\n', REMOVED),
        ("setup.py", "setup(install_requires=['jax<0.9'])\n", ALLOWED),
        ("own-1.dist-info/METADATA", "Requires-Dist: jax<0.9\n\npip install jax==0.9\n", ALLOWED),
        ("environment.yml", "dependencies:\n  - jax=0.8\n", ALLOWED),
        ("uv.lock", '[[package]]\nname = "jax"\nversion = "0.10.2"\n', REMOVED),
        ("poetry.lock", '[[package]]\nname = "jaxlib"\nversion = "0.10.2"\n', UNKNOWN),
        ("Pipfile.lock", '"jax": {\n  "hashes": [],\n  "version": "==0.8.3"\n}\n', ALLOWED),
        ("pixi.lock", "- conda: https://host.example/noarch/jax-0.8.3-py_0.conda\n", ALLOWED),
        (f".venv/{OLD}", "", ALLOWED),
        (f"venv/{NEW}", "", REMOVED),
        (".kernlint.yaml", 'versions: {jax: "0.8.3"}\n', ALLOWED),
        (".kernlint.yaml", "versions:\n  jax: 0.10\n", REMOVED),
        (".kernlint.yaml", "# nothing yet\n", UNKNOWN),
    ],
)
def test_each_source(kernlint, name, text, expected):
    assert severities(kernlint, {name: text}) == expected


def test_a_lock_file_that_cannot_be_read_is_named(kernlint):
    assert severities(kernlint, {"uv.lock": '[[package]]\nname = "jax\n'}) == UNKNOWN
    (skipped,) = kernlint.report()["skipped"]
    assert skipped["path"] == "src/main.py"
    assert "line 2 of `uv.lock` is not valid TOML" in skipped["reason"]
    assert "line 2 of `uv.lock`" in kernlint("doctor").stdout
    kernlint.write({"uv.lock": ""})
    assert kernlint.report()["skipped"] == []


def test_the_configuration_wins_over_the_environment_and_that_over_pins(kernlint):
    assert severities(kernlint, {"pyproject.toml": 'dependencies = ["jax>=0.8"]'}) == UNKNOWN
    assert severities(kernlint, {"requirements.txt": "jax==0.8.3\n"}) == ALLOWED
    assert severities(kernlint, {f".venv/{NEW}": ""}) == REMOVED
    assert severities(kernlint, {".kernlint.yaml": "versions: {jax: 0.8.3}\n"}) == ALLOWED
    assert severities(kernlint, {"src/.kernlint.yaml": "versions: {jax: 0.9.0}\n"}) == REMOVED


def test_the_active_environment_serves_a_project_with_none(kernlint, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", str(kernlint.folder / "elsewhere"))
    assert severities(kernlint, {f"elsewhere/{NEW}": ""}) == REMOVED
    assert severities(kernlint, {f".venv/{OLD}": ""}) == ALLOWED


def test_a_name_gets_one_note_in_the_whole_run(kernlint):
    assert severities(kernlint, {"src/other.py": USES_LOAD}) == UNKNOWN


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("versions: {}\nverions: {}\n", 2, "unknown key `verions`"),
        ("versions:\n  jax: latest\n", 2, "`jax` needs one version"),
        ("versions:\n  jaxx: 0.8.3\n", 2, "did you mean `jax`?"),
        ("versions: [jax]\n", 1, "`versions` must hold keys with values"),
        ("- versions\n", 1, "keys with values"),
        ("versions: {jax: 0.8.3\n", 2, "not YAML"),
    ],
)
def test_a_bad_configuration_is_named(kernlint, text, line, reason):
    kernlint.write({"main.py": USES_LOAD, ".kernlint.yaml": text})
    result = kernlint("check")
    assert result.returncode == 2
    assert f".kernlint.yaml:{line}:" in result.stderr
    assert reason in result.stderr


@pytest.mark.parametrize(
    ("pin", "call", "expected"),
    [
        ("", "cumsum(a, axis=0)", []),
        ("numba==0.66.0", "cumsum(a, axis=0)", ["error"]),
        ("numba==0.67.0", "cumsum(a, axis=0)", []),
        ("numba==0.45.0", "tile(a, 2)", ["error"]),
        ("numba==0.99.0", "tile(a, 2)", ["note"]),
    ],
)
def test_numbas_table_goes_by_its_version(kernlint, pin, call, expected):
    source = f"import numba, numpy as np\n@numba.njit\ndef f(a):\n    return np.{call}\n"
    assert severities(kernlint, {"src/main.py": source, "requirements.txt": pin}) == expected


def test_an_overload_counts_though_its_file_is_not_checked(kernlint):
    uses = "import numba, numpy as np\n@numba.njit\ndef f(a):\n    return np.tile(a, 2)\n"
    kernlint.write({"pyproject.toml": "", "main.py": uses})
    assert kernlint.places("main.py") == [("main.py", 4)]
    overload = "import numpy as np\nfrom numba.extending import overload\noverload(np.tile)\n"
    kernlint.write({"extra.py": overload})
    assert kernlint.places("main.py") == []


NEEDS_TRITON_3_7 = """\
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, tl.cdiv(B, 2)), 0.0)
"""


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, ["note"]),
        ({"requirements.txt": "triton<3.7"}, ["error"]),
        ({"requirements.txt": "triton<3.9"}, []),
        ({"requirements.txt": "triton>=3.0"}, []),
        ({"requirements.txt": "triton"}, []),
        ({"requirements.txt": "pytorch-triton==3.6.0"}, ["error"]),
        (
            {"requirements.txt": "-r a/b.txt", "a/b.txt": "-c c.txt", "a/c.txt": "triton<3.7"},
            ["error"],
        ),
        ({"requirements.txt": "-r requirements.txt"}, ["note"]),
        ({".venv/Lib/site-packages/triton_windows-3.5.1.post2.dist-info/METADATA": ""}, ["error"]),
        ({"pyproject.toml": '[project]\ndependencies = [\n  "triton==3.6.0", # old\n]'}, ["error"]),
        ({"pyproject.toml": '[project]\ndescription = "faster than triton==3.6"'}, ["note"]),
        ({"pyproject.toml": '[dependency-groups]\ngpu = ["triton<3.7"]'}, ["error"]),
        ({"pyproject.toml": "[project"}, ["note"]),
        ({"requirements.txt": "triton>=3.0\n-c c.txt", "c.txt": "triton==3.2.0"}, ["error"]),
        ({"pyproject.toml": '[tool.poetry.dependencies]\ntriton = [{version = "3.2"}]'}, ["error"]),
        ({"setup.py": '"""Triton kernels, written in Triton."""'}, ["note"]),
        ({"setup.cfg": "[options]\ninstall_requires = triton<3.7"}, ["error"]),
    ],
)
def test_what_depends_on_tritons_release_is_a_note_until_that_is_known(kernlint, files, expected):
    assert severities(kernlint, {"src/main.py": NEEDS_TRITON_3_7, **files}) == expected


def test_the_header_of_a_script_wins(kernlint):
    header = '# /// script\n# dependencies = [\n#   "triton==3.6.0",\n# ]\n# ///\n'
    files = {"src/main.py": header + NEEDS_TRITON_3_7, "requirements.txt": "triton==3.9.0"}
    assert severities(kernlint, files) == ["error"]


def test_what_every_release_refuses_stays_an_error(kernlint):
    source = NEEDS_TRITON_3_7 + "    tl.store(x_ptr + tl.arange(0, 100), 0.0)\n"
    assert severities(kernlint, {"src/main.py": source}) == ["note", "error"]
