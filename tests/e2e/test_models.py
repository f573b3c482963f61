"""Half-typed code calls the frameworks' functions with any arguments at all."""

import keyword
import random
import re

import pytest
from conftest import ROOT

HEADER = """\
import math, jax, numba, numpy as np, jax.numpy as jnp, pykokkos as pk
from jax import lax
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu, triton as plgpu
from numba import cuda
"""
MODULES = "np np.linalg np.random jnp lax jax jax.nn math pl pltpu plgpu numba cuda pk a".split()
ARGUMENTS = [
    *"a u 0 -1 7 2.5 None () [] (1,2) [a,a] (a,u) ((0,),(1,))".split(),
    *"'ij,jk->ik' 'f8[' '(n)->' int".split(),
    *"np.float32 a[0] a[0,0] a.shape *u slice(None) ... True len 2**62 {0:9}".split(),
]
KEYWORDS = "axis dtype shape keepdims out grid in_specs locals input_output_aliases".split()
PLACES = {
    "host": "def f{n}(u):\n    a = np.ones((2, 3))\n    return {call}\n",
    "numba": "@numba.njit\ndef f{n}(u):\n    a = np.ones((2, 3))\n    return {call}\n",
    "cuda": "@cuda.jit('void(f4[:, :], i8)')\ndef f{n}(a, u):\n    {call}\n",
    "pykokkos": "@pk.workunit\ndef f{n}(u: int, a: pk.View2D[int]):\n    {call}\n",
    "pallas": "def f{n}(u):\n    def k(r):\n        a = r[...]\n        {call}\n"
    "    pl.pallas_call(k, jnp.ones((2, 3)), grid=2)()\n",
}


def modelled_names():
    """The words in the calls that register models, which are more than their names."""
    paths = [*ROOT.glob("analyzer/models/**/*.cpp"), *ROOT.glob("analyzer/frameworks/**/*.cpp")]
    source = "".join(path.read_text() for path in paths)
    calls = re.findall(r"library\.add\((.*?);", source, re.DOTALL)
    texts = re.findall(r'"([\w ]+)"', "".join(calls))
    words = {word for text in texts for word in text.split()}
    # If the models move or are registered another way, this test must not go on with no names.
    assert {"reshape", "einsum", "pallas_call", "prange", "parallel_for"} <= words
    return sorted(word for word in words if word.isidentifier() and not keyword.iskeyword(word))


def random_call(chance, module, name):
    arguments = chance.choices(ARGUMENTS, k=chance.choice([0, 1, 1, 2, 2, 3, 4]))
    if chance.random() < 0.3:
        arguments.append(f"{chance.choice(KEYWORDS)}={chance.choice(ARGUMENTS).lstrip('*')}")
    return f"{module}.{name}({', '.join(arguments)})" + chance.choice(["", "", "(a)", "[0]"])


@pytest.mark.parametrize("place", PLACES)
def test_no_call_ends_the_run(kernlint, place):
    chance = random.Random(place)
    names = modelled_names()
    for module in MODULES:
        calls = [random_call(chance, module, name) for name in names]
        functions = [PLACES[place].format(n=n, call=call) for n, call in enumerate(calls)]
        kernlint.write({f"calls_{module.replace('.', '_')}.py": HEADER + "".join(functions)})
    result = kernlint("check", "--statistics")
    assert (result.returncode in (0, 1), result.stderr) == (True, "")
