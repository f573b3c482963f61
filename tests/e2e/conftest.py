import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from lsp_client import Client

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("KERNLINT_TESTED", ROOT / "build/bin/kernlint"))
VERSION = subprocess.check_output([PROGRAM, "--version"], text=True).split()[1]
CACHE_NAME = f"kernlint-cache-{VERSION}"


class Kernlint:
    """Runs the program in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, files):
        for name, contents in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())

    def __call__(self, *arguments, stdin="", **options):
        options |= dict(cwd=self.folder, input=stdin, capture_output=True, text=True, timeout=120)
        return subprocess.run([PROGRAM, *arguments], **options)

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


@pytest.fixture
def stand_in(kernlint, monkeypatch):
    """Puts a shell script in the worker's place."""

    def install(script):
        kernlint.write({"worker": f"#!/bin/sh\n{script}\n"})
        (kernlint.folder / "worker").chmod(0o755)
        monkeypatch.setenv("KERNLINT_CLANG", str(kernlint.folder / "worker"))

    return install


@pytest.fixture
def start_server(kernlint):
    """Gives a function that starts a server. Its keywords are those of `initialize`."""
    with ExitStack() as clients:

        def start(initializes=True, **parameters):
            client = clients.enter_context(Client(PROGRAM, kernlint.folder))
            if initializes:
                client.initialize(**parameters)
            return client

        yield start


@pytest.fixture
def server(start_server):
    return start_server()
