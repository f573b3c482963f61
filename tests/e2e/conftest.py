import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Kernlint:
    """Runs the program in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, files):
        for name, contents in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())

    def __call__(self, *arguments, stdin=""):
        command = [ROOT / "build/bin/kernlint", *arguments]
        return subprocess.run(
            command, cwd=self.folder, input=stdin, capture_output=True, text=True, timeout=120
        )

    def report(self, *arguments, command="check"):
        return json.loads(self(command, "--output-format", "json", *arguments).stdout)

    def places(self, *arguments):
        return [(f["path"], f["line"]) for f in self.report(*arguments)["findings"]]


@pytest.fixture(autouse=True)
def own_environment(tmp_path_factory, monkeypatch):
    # The versions of an active environment would win over a test's own.
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("KERNLINT_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def kernlint(tmp_path):
    return Kernlint(tmp_path)
