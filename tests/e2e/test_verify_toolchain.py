"""The builds and the children of `kernlint verify`."""

import os
import subprocess
import time
from pathlib import Path

import pytest
from conftest import CACHE_NAME, ROOT
from verifying import HEADER, SCALE, TOGETHER, only_verdict, verdicts

pytestmark = TOGETHER
ENDLESS = f"""{HEADER}def count_down(n):
    steps = np.zeros(n)
    for i in prange(n):
        rest = i
        while rest != 0:
            rest -= 2
            steps[i] += 1
    return steps
"""


def harnesses(pattern):
    builds = Path(os.environ["KERNLINT_CACHE_DIR"], CACHE_NAME, "verify")
    return {path: path.stat().st_mtime_ns for path in builds.glob(f"{pattern}-*/harness")}


def is_running(pattern):
    commands = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            commands.append(path.read_bytes())
        except OSError:
            continue
    return any(pattern in command.split(b"\0")[0] for command in commands)


def wait_until(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_harness_is_rebuilt_only_when_what_went_into_it_changes(kernlint):
    program = """#include <Kokkos_Core.hpp>
#include "step.h"
void spread(Kokkos::View<int*> cells) {
  Kokkos::parallel_for("spread", cells.extent(0), KOKKOS_LAMBDA(int i) { cells(place(i)) += 1; });
}
"""
    place = "KOKKOS_INLINE_FUNCTION int place(int i) { return %s; }\n"
    kernlint.write({"cached.cpp": program, "step.h": place % "i"})
    assert only_verdict(kernlint)["status"] == "passed"
    before = harnesses("cached_spread")
    kernlint.write({"step.h": place % "i"})
    assert only_verdict(kernlint)["status"] == "passed"
    assert harnesses("cached_spread") == before != {}
    kernlint.write({"step.h": place % "int(sqrt(i))"})
    assert only_verdict(kernlint)["status"] == "failed"


def test_a_hang_fails_at_its_loop(kernlint):
    kernlint.write({"main.py": ENDLESS})
    verdict = only_verdict(kernlint, "--timeout", "1")
    assert verdict["status"] == "failed"
    assert "iteration 1 hangs: it did not end within 1 second" in verdict["reason"]
    assert verdict["run"]["line"] in (10, 11, 12)


def test_a_long_loop_with_bounds_is_no_hang(kernlint):
    kernlint.write({"main.py": ENDLESS.replace("while rest != 0", "for _ in range(10**15)")})
    assert only_verdict(kernlint, "--timeout", "1")["status"] == "inconclusive"


def test_a_long_program_counts_as_far_as_it_gets(kernlint):
    program = """#include <Kokkos_Core.hpp>
int main() {
  Kokkos::ScopeGuard guard;
  Kokkos::View<int*> cells("cells", 8);
  for (long step = 0; step < 1'000'000'000'000; ++step)
    Kokkos::parallel_for("step", 8, KOKKOS_LAMBDA(int i) { cells(i) += 1; });
  Kokkos::parallel_for("last", 8, KOKKOS_LAMBDA(int i) { cells(i) = 0; });
}
"""
    kernlint.write({"main.cpp": program})
    found = verdicts(kernlint, "--timeout", "3")
    assert found["step"]["status"] == "passed"
    assert found["step"]["reason"].endswith("until the timeout stopped it")
    assert found["last"]["status"] == "inconclusive"


def test_a_run_that_takes_too_much_memory_is_ended(kernlint, monkeypatch):
    monkeypatch.setenv("KERNLINT_VERIFY_MEGABYTES", "100")
    kernlint.write({"main.py": ENDLESS.replace("+= 1", "+= np.ones(10_000)[0]")})
    verdict = only_verdict(kernlint)
    assert (verdict["status"], verdict["reason"]) == (
        "inconclusive",
        "the run took more than 100 MB of memory; allow more with KERNLINT_VERIFY_MEGABYTES",
    )


def test_children_die_with_kernlint(kernlint):
    kernlint.write({"orphan.py": ENDLESS})
    command = [ROOT / "build/bin/kernlint", "verify", "--timeout=1000"]
    with subprocess.Popen(command, cwd=kernlint.folder) as parent:
        try:
            wait_until(lambda: is_running(b"/orphan_count_down-"))
        finally:
            parent.kill()
    wait_until(lambda: not is_running(b"/orphan_count_down-"))


@pytest.mark.parametrize(
    ("variable", "complaint"),
    [("Kokkos_ROOT", "holds no KokkosConfig.cmake"), ("PATH", "CMake was not found")],
)
def test_a_missing_kokkos_says_how_to_get_it(kernlint, monkeypatch, variable, complaint):
    kernlint.write({"main.py": SCALE})
    monkeypatch.setenv(variable, str(kernlint.folder))
    result = kernlint("verify")
    assert result.returncode == 2
    assert complaint in result.stderr
    assert "apt-get install" in result.stderr


def test_a_project_can_be_written_without_a_toolchain(kernlint, monkeypatch):
    kernlint.write({"main.py": SCALE})
    monkeypatch.setenv("PATH", str(kernlint.folder))
    verdict = only_verdict(kernlint, "--emit", "out")
    assert verdict["status"] == "skipped"
    assert "written out, and not built" in verdict["reason"]
    assert "add_run(5 " in (kernlint.folder / "out/CMakeLists.txt").read_text()


def test_a_build_folder_that_cannot_be_written(kernlint):
    kernlint.write({"main.py": SCALE})
    result = kernlint("verify", "--build-dir", "main.py/builds")
    assert result.returncode == 2
    assert "cannot be written" in result.stderr
    assert "`--build-dir`" in result.stderr


def test_a_noexec_build_folder(kernlint, monkeypatch):
    # Mounting needs rights that a test lacks, so the C library is made to tell of such a mount.
    shim = """#include <sys/statvfs.h>
extern "C" int statvfs(const char*, struct statvfs* mount) { mount->f_flag = ST_NOEXEC; return 0; }
"""
    kernlint.write({"code/main.py": SCALE, "shim.cpp": shim})
    command = ["g++", "-shared", "-fPIC", "-oshim.so", "shim.cpp"]
    subprocess.run(command, cwd=kernlint.folder, check=True)
    monkeypatch.setenv("LD_PRELOAD", str(kernlint.folder / "shim.so"))
    result = kernlint("verify", "code")
    assert result.returncode == 2
    assert "is mounted `noexec`; choose another with `--build-dir`" in result.stderr
