"""The program ends in order on each input that the fuzzers start from, past crashes among them."""

import subprocess

import pytest
from conftest import PROGRAM, ROOT
from programs import ERROR

FUZZ = ROOT / "tests/fuzz"
SUFFIXES = {"python": ".py", "notebook": ".ipynb", "cpp": ".cu"}
FAULT = ("main.py", 5)
# For each configuration: the line that is rejected, part of the reason, and the findings.
CONFIGURATIONS = {
    "all-keys.yaml": (18, "there is no function `main.attention`", [FAULT]),
    "anchors.yaml": (17, "`x` needs a text here", []),
    "baseline.json": (1, "unknown key `version`", []),
    "stray-comma.yaml": (1, "it is not YAML", []),
}


@pytest.mark.parametrize(
    "path",
    sorted(path for target in SUFFIXES for path in (FUZZ / target).glob("*")),
    ids=lambda path: path.name,
)
def test_a_source_file(kernlint, path):
    kernlint.write({f"input{SUFFIXES[path.parent.name]}": path.read_bytes(), "main.py": ERROR})
    assert kernlint("kernels", "--verbose").returncode in (0, 2)
    report = kernlint.report()
    assert FAULT in [(one["path"], one["line"]) for one in report["findings"]]
    assert [one for one in report["skipped"] if "kernlint failed" in one["reason"]] == []


@pytest.mark.parametrize(
    "path", sorted((FUZZ / "configuration").glob("*")), ids=lambda path: path.name
)
def test_a_configuration(kernlint, path):
    line, reason, findings = CONFIGURATIONS[path.name]
    kernlint.write({".kernlint.yaml": path.read_bytes(), "main.py": ERROR})
    assert kernlint("kernels", "--verbose").returncode == 2
    assert kernlint("check").returncode == 2
    (rejection,) = kernlint.report()["skipped"]
    assert (rejection["path"], rejection["line"]) == (".kernlint.yaml", line)
    assert reason in rejection["reason"]
    assert kernlint.places() == findings


@pytest.mark.parametrize("line", ["[{}]", "a." * 200_000 + "b = 1"], ids=["header", "deep key"])
def test_malformed_toml(kernlint, line):
    kernlint.write({"pyproject.toml": f"[tool.kernlint]\n{line}\n", "main.py": ERROR})
    (rejection,) = kernlint.report()["skipped"]
    assert (rejection["path"], rejection["line"]) == ("pyproject.toml", 2)
    assert "it is not TOML" in rejection["reason"]


@pytest.mark.parametrize("path", sorted((FUZZ / "server").glob("*")), ids=lambda path: path.name)
def test_messages(kernlint, path):
    framed = b"".join(
        line[1:] if line.startswith(b"!") else b"Content-Length: %d\r\n\r\n%s" % (len(line), line)
        for line in path.read_bytes().splitlines()
    )
    command = [PROGRAM, "server"]
    result = subprocess.run(
        command, cwd=kernlint.folder, input=framed, capture_output=True, timeout=120
    )
    assert result.returncode in (0, 1)
    assert b'"serverInfo"' in result.stdout
