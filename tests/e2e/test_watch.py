"""`check --watch`."""

import signal
import subprocess
import threading

import pytest
from conftest import PROGRAM

LAUNCH = '#include "size.h"\n__global__ void k() {}\nvoid run() { k<<<1, THREADS>>>(); }\n'


@pytest.fixture
def watch(kernlint):
    """Gives a function that makes a change, and returns the output of the check that follows."""
    kernlint.write({"a.cu": LAUNCH, "size.h": "#define THREADS 64\n"})
    command = [PROGRAM, "check", "--watch", "--output-format=concise"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=kernlint.folder, **streams) as process:
        deadline = threading.Timer(100, process.kill)
        deadline.start()

        def after(files):
            # Each file appears whole, as when an editor saves it.
            for name, text in files.items():
                kernlint.write({".saving": text})
                (kernlint.folder / ".saving").rename(kernlint.folder / name)
            lines = []
            while not (line := process.stdout.readline()).startswith("Watching"):
                assert line, lines
                lines.append(line)
            return "".join(lines)

        assert "1 kernel in 2 files: no findings" in after({})
        yield after
        process.terminate()
        assert process.wait() == -signal.SIGTERM
        deadline.cancel()


def test_a_header_that_changes(watch):
    assert "a.cu:3:" in watch({"size.h": "#define THREADS 2048\n"})
    assert "no findings" in watch({"size.h": "#define THREADS 1024\n"})


def test_a_new_file_and_a_new_configuration(watch):
    assert "b.cu:3:" in watch({"b.cu": LAUNCH.replace("THREADS", "2048")})
    assert "there is no rule `cudda`" in watch({".kernlint.yaml": "ignore: [cudda]\n"})
    assert "no findings" in watch({".kernlint.yaml": "ignore: [cuda]\n"})


@pytest.mark.parametrize("option", ["--fix", "--add-ignore", "-", "--select=nothing"])
def test_a_wrong_call_ends_at_once(kernlint, option):
    assert kernlint("check", "--watch", option).returncode == 2
