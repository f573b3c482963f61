"""Time kernlint beside clang-tidy on a Kokkos and a CUDA file, with the header cache warm."""

import argparse
import os
import shutil
import sysconfig
import tempfile
from pathlib import Path

from timing import Contender, forget_results, race, run_once

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
DEBIAN_KOKKOS = "/usr/include/trilinos"


def assemble_toolkit(folder: Path) -> None:
    """Lay NVIDIA's wheels out as the toolkit that Clang looks for."""
    for headers in Path(sysconfig.get_path("purelib"), "nvidia").glob("*/include"):
        shutil.copytree(headers, folder / "include", dirs_exist_ok=True)
    (folder / "bin").mkdir()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    kernlint = str(parser.parse_args().kernlint.resolve())
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as toolkit:
        folder = Path(scratch)
        os.environ["KERNLINT_CACHE_DIR"] = str(folder / "cache")
        assemble_toolkit(Path(toolkit))
        cuda = [f"--cuda-path={toolkit}", "--cuda-host-only", "-nocudalib"]
        for name, rule, flags in (
            ("kokkos_heat.cpp", "kokkos-this-capture", ["-isystem", DEBIAN_KOKKOS]),
            ("cuda_saxpy.cu", "cuda-byte-count", cuda),
        ):
            shutil.copy(EXAMPLES / name, folder)
            ours = Contender(
                "kernlint",
                [kernlint, "check", name],
                rule,
                prepare=lambda: forget_results(folder / "cache"),
            )
            tidy = ["clang-tidy-19", "-checks=bugprone-*", name, "--", "-std=c++17", *flags]
            peer = Contender("clang-tidy", tidy, "Suppressed", disproof="error:")
            cold = run_once(ours, folder)
            race(name, ours, peer, folder)
            print(f"  with a cold cache: {cold.cpu:.2f} CPU s, {cold.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
