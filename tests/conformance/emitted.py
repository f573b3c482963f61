"""Compare what the harnesses of `kernlint verify` compute with Numba's results on the same data.

The kernels are those of `emitted_sample.py`, and one with every operator for each pair of dtypes.
"""

import argparse
import inspect
import itertools
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numba.extending import is_jitted

HERE = Path(__file__).resolve().parent
KERNLINT = HERE.parents[1] / "build/bin/kernlint"
DTYPES = ["int64", "int32", "uint8", "float32", "float64", "int8", "uint32", "uint64", "bool"]
QUICK_PAIRS = [("int32", "int64"), ("uint8", "int8"), ("float32", "int32"), ("int64", "uint64")]
ANY_NUMBERS = ["a + b", "a - b", "a * b", "a / b", "a // b", "a % b", "a < b", "a == b", "a ** 2"]
ANY_NUMBERS += ["min(a, b)", "a * 3", "a + 0.1", "a // -2", "a % -3", "a if b else b", "not a"]
INTEGERS = ["a & b", "a | b", "a ^ b", "a << 3", "a >> 1", "~a", "-a", "abs(a)"]
COUNT = 40

chance = np.random.default_rng(0)
DATA = {
    "whole": np.arange(-20, 20),
    "small": chance.integers(0, 256, COUNT).astype(np.uint8),
    "positions": chance.integers(0, COUNT, 5),
    "reals": chance.uniform(-2, 2, COUNT),
    "singles": chance.uniform(-2, 2, COUNT).astype(np.float32),
    "table": chance.uniform(-2, 2, (COUNT, 7)),
}
for dtype in DTYPES:
    for side in ("left", "right"):
        values = chance.integers(-9, 10, COUNT) * (0.75 if "float" in dtype else 1)
        DATA[f"{side}_{dtype}"] = values.astype(dtype)


def operator_kernel(left, right):
    texts = ANY_NUMBERS + ([] if "float" in left + right else INTEGERS)
    lines = [f"        out[{row}, i] = {text}" for row, text in enumerate(texts)]
    return "\n".join([
        "@njit(parallel=True)",
        f"def {left}_with_{right}(left_{left}, right_{right}):",
        f"    out = np.zeros(({len(texts)}, {COUNT}))",
        f"    for i in prange({COUNT}):",
        f"        a, b = left_{left}[i], right_{right}[i]",
        *lines,
        "    return out\n",
    ])  # fmt: skip


def build(folder, kernels):
    """Gives the reasons of the kernels that did not pass."""
    for name, values in DATA.items():
        np.save(folder / name, values)
    inputs = {
        name: {"inputs": {key: f"{key}.npy" for key in parameters_of(kernel)}}
        for name, kernel in kernels.items()
    }
    (folder / ".kernlint.yaml").write_text(json.dumps({"verify": inputs}))
    command = [KERNLINT, "verify", "--build-dir=builds", "--output-format=json"]
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE)
    verdicts = json.loads(result.stdout)["kernels"]
    return {one["name"]: one["reason"] for one in verdicts if one["status"] != "passed"}


def parameters_of(kernel):
    return list(inspect.signature(kernel.py_func).parameters)


def emitted_outputs(folder, name, parameters):
    (harness,) = folder.glob(f"builds/kernels_{name}-*/harness")
    saved = folder / f"{name}.outputs"
    saved.mkdir()
    words = [f"{key}={'x'.join(map(str, DATA[key].shape))}:file:{key}.npy" for key in parameters]
    # ThreadSanitizer needs less random addresses than some kernels give.
    command = ["setarch", os.uname().machine, "-R", harness, f"--save={saved}", *words]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return {path.stem: np.load(path) for path in saved.iterdir()}


def numba_outputs(kernel):
    outputs = {key: DATA[key].copy() for key in parameters_of(kernel)}
    result = kernel(**outputs)
    if isinstance(result, tuple):
        return outputs | {f"result{k}": np.asarray(item) for k, item in enumerate(result)}
    return outputs | {"result": np.asarray(result)}


def differences(ours, theirs):
    for key, expected in theirs.items():
        found = ours[key]
        if (found.dtype, found.shape) != (expected.dtype, expected.shape):
            yield f"{key} is {found.dtype}{found.shape}, not {expected.dtype}{expected.shape}"
            continue
        same = found == expected
        if expected.dtype.kind == "f":
            same = np.isclose(found, expected, rtol=1e-12, atol=1e-12, equal_nan=True)
        for place in map(tuple, np.argwhere(~same)[:3].tolist()):
            yield f"{key}{list(place)} is {found[place]}, not {expected[place]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only four pairs of dtypes")
    pairs = QUICK_PAIRS if parser.parse_args().quick else itertools.product(DTYPES, repeat=2)
    texts = [(HERE / "emitted_sample.py").read_text(), *itertools.starmap(operator_kernel, pairs)]
    with tempfile.TemporaryDirectory(dir=KERNLINT.parents[1]) as name:
        folder = Path(name)
        (folder / ".git").mkdir()
        (folder / "kernels.py").write_text("\n".join(texts))
        kernels = {
            name: value
            for name, value in runpy.run_path(str(folder / "kernels.py")).items()
            if is_jitted(value) and value.targetoptions.get("parallel")
        }
        unfit = build(folder, kernels)
        problems, elements = [], 0
        for name, kernel in kernels.items():
            if name in unfit:
                problems.append(f"{name} does not pass: {unfit[name]}")
                continue
            theirs = numba_outputs(kernel)
            ours = emitted_outputs(folder, name, parameters_of(kernel))
            problems += [f"{name}: {text}" for text in differences(ours, theirs)]
            elements += sum(value.size for key, value in theirs.items() if key not in DATA)
    print(*problems, sep="\n")
    print(f"Emitted kernels: {len(kernels)}, with {elements} results; {len(problems)} problems.")
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    main()
