"""Whatever it meets, a run ends soon, says why, and leaves nothing behind."""

import os
import resource
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM
from programs import CLEAN, CUDA_ERROR, ERROR

GIGABYTE = 10**9


def run_in_a_gigabyte(kernlint, *arguments):
    return subprocess.run(
        [PROGRAM, "check", "--jobs=64", *arguments],
        cwd=kernlint.folder,
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE)),
    )


def test_a_limit_on_memory_leaves_fewer_threads(kernlint):
    kernlint.write({f"m{number}.py": ERROR for number in range(64)})
    result = run_in_a_gigabyte(kernlint)
    assert (result.returncode, result.stderr) == (1, "")
    assert "64 errors" in result.stdout


@pytest.mark.parametrize("name", ["big.py", "big.ipynb", "big.cu", ".kernlint.yaml"])
def test_a_file_that_is_larger_than_memory(kernlint, name):
    with open(kernlint.folder / name, "wb") as sparse:
        sparse.truncate(5 * GIGABYTE)
    result = run_in_a_gigabyte(kernlint)
    assert result.returncode == 2
    assert result.stderr.startswith(name)
    assert "larger than the limit of 256 MiB" in result.stderr


@pytest.mark.parametrize(
    "value", ["2 ** 10 ** 9", "[0] * 10 ** 10", "'ab' * 10 ** 10", "1 << 10 ** 10"]
)
def test_a_value_that_is_larger_than_memory(kernlint, value):
    kernlint.write({"main.py": f"{ERROR}x = {value}\n@njit\ndef f():\n    return {value}\nf()\n"})
    result = run_in_a_gigabyte(kernlint)
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize("key", ["ignore", "exclude", "overrides", "entry-points", "verify"])
@pytest.mark.parametrize("form", ["[{}]", "{{main.f: {{x: [{}]}}}}"])
def test_aliases_that_multiply(kernlint, key, form):
    levels = [f"&a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    bomb = form.format(", ".join(["&a0 [numba]", *levels]))
    kernlint.write({".kernlint.yaml": f"{key}: {bomb}\n", "main.py": CLEAN + "def f(x): pass\n"})
    result = run_in_a_gigabyte(kernlint)
    assert result.returncode == 2
    assert result.stderr.startswith(".kernlint.yaml:1")


def test_links_that_go_in_circles(kernlint):
    kernlint.write(
        {"lib/__init__.py": "", "lib/main.py": ERROR + "import lib.up.lib.up.lib.main\n"}
    )
    (kernlint.folder / "lib/up").symlink_to("..")
    (kernlint.folder / "self.py").symlink_to("self.py")
    report = kernlint.report()
    assert [finding["path"] for finding in report["findings"]] == ["lib/main.py"]
    assert [skipped["path"] for skipped in report["skipped"]] == ["self.py"]


def test_a_named_pipe_in_the_place_of_a_configuration(kernlint):
    kernlint.write({"main.py": CLEAN})
    os.mkfifo(kernlint.folder / ".kernlint.yaml")
    result = kernlint("check")
    assert result.returncode == 2
    assert "neither a file nor a folder" in result.stderr


def test_a_named_pipe_in_the_place_of_a_header_or_a_module(kernlint):
    kernlint.write({"a.cu": '#include "pipe.h"\n' + CUDA_ERROR, "b.py": ERROR + "import pipe\n"})
    for name in ("pipe.h", "pipe.py"):
        os.mkfifo(kernlint.folder / name)
    assert kernlint.places() == [("a.cu", 3), ("b.py", 5)]


def test_a_configuration_that_is_named_may_be_a_pipe(kernlint):
    kernlint.write({"main.py": ERROR})
    comments = "# More than one read takes.\n" * 10_000
    assert (
        kernlint("check", "--config=/dev/stdin", stdin=comments + "ignore: numba").returncode == 0
    )


def test_a_closed_output_pipe(kernlint):
    kernlint.write({"main.py": ERROR})
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [PROGRAM, "check"], cwd=kernlint.folder, stdout=writer, stderr=subprocess.PIPE, timeout=120
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_the_workers_and_removes_their_folder(
    kernlint, stand_in, monkeypatch, number
):
    kernlint.write({f"{name}.cu": CUDA_ERROR for name in "abc"})
    stand_in("echo $$ > id.new && mv id.new id && exec sleep 1000")
    temporary = kernlint.folder / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with subprocess.Popen(
        [PROGRAM, "check", "--no-cache", "--jobs=1"],
        cwd=kernlint.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (kernlint.folder / "id").exists() and process.poll() is None:
            time.sleep(0.01)
        assert list(temporary.iterdir())
        process.send_signal(number)
        assert process.communicate(timeout=120)[0] == b""
    assert process.returncode == -number
    assert list(temporary.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(int((kernlint.folder / "id").read_text()), 0)
