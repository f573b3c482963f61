"""The program ends in order on each input that the fuzzers start from, past crashes among them."""

import subprocess

import pytest
from conftest import PROGRAM, ROOT
from programs import ERROR

NAMES = {"python": "input.py", "notebook": "input.ipynb", "configuration": ".kernlint.yaml"}
FUZZ = ROOT / "tests/fuzz"


@pytest.mark.parametrize(
    "path",
    sorted(path for target in NAMES for path in (FUZZ / target).glob("*")),
    ids=lambda path: path.name,
)
def test_a_file(kernlint, path):
    kernlint.write({NAMES[path.parent.name]: path.read_bytes(), "main.py": ERROR})
    assert kernlint("kernels", "--verbose").returncode in (0, 2)
    report = kernlint.report()
    assert report["findings"] or report["skipped"] or path.parent.name == "configuration"
    assert [one for one in report["skipped"] if "kernlint failed" in one["reason"]] == []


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
