"""Faults in Triton's masks, grids, strides and allocations, which no size in sight gives away."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from faults import Edit, Kind, Source, called_name, find, find_live, is_closed, mentions
from triton_faults import calls_of, kernels


@dataclass(frozen=True)
class Launch:
    wrapper: ast.FunctionDef
    kernel: ast.FunctionDef
    call: ast.Call

    def value_of(self, node: ast.expr) -> ast.expr:
        """What the wrapper's only assignment gives a variable, or else the node itself."""
        values = [
            one.value
            for one in find(self.wrapper, ast.Assign)
            if isinstance(node, ast.Name) and mentions(one.targets[0], node.id)
        ]
        return values[0] if len(values) == 1 else node

    def grid(self) -> list[ast.expr]:
        assert isinstance(self.call.func, ast.Subscript)
        grid = self.value_of(self.call.func.slice)
        grid = grid.body if isinstance(grid, ast.Lambda) else grid
        return [self.value_of(one) for one in grid.elts] if isinstance(grid, ast.Tuple) else []

    def arguments(self) -> dict[str, ast.expr]:
        names = (parameter.arg for parameter in self.kernel.args.args)
        given = dict(zip(names, self.call.args, strict=False))
        return given | {one.arg: one.value for one in self.call.keywords if one.arg}


@lru_cache(maxsize=1)
def launches(source: Source) -> list[Launch]:
    """Those in functions that make no inputs of their own, as a test does."""
    by_name = {kernel.name: kernel for kernel in kernels(source)}
    found = []
    for wrapper in find(source.tree, ast.FunctionDef) if by_name else []:
        makers = (one for one in find(wrapper, ast.Call) if called_name(one) in ("rand", "randn"))
        if any(makers):
            continue
        for call in find(wrapper, ast.Call):
            match call.func:
                case ast.Subscript(ast.Name(name)) if name in by_name and is_closed(call):
                    found.append(Launch(wrapper, by_name[name], call))
    return found


def keyword_of(call: ast.Call, name: str) -> ast.expr | None:
    return next((one.value for one in call.keywords if one.arg == name), None)


def without(source: Source, call: ast.Call, *names: str) -> Edit:
    kept = [keyword for keyword in call.keywords if keyword.arg not in names]
    return source.replace(call, ast.unparse(ast.Call(call.func, call.args, kept)))


def with_twin(source: Source, function: str, keyword: str) -> Iterator[tuple[ast.Call, ast.expr]]:
    """The accesses whose mask or boundary check another access of the kernel has too."""
    for kernel in {launch.kernel for launch in launches(source)}:
        accesses = [*calls_of(kernel, "load"), *calls_of(kernel, "store")]
        texts = [ast.unparse(one) for call in accesses if (one := keyword_of(call, keyword))]
        for call in calls_of(kernel, function):
            if (value := keyword_of(call, keyword)) and texts.count(ast.unparse(value)) > 1:
                yield call, value


def unmasked_load(source: Source) -> Iterator[Edit]:
    return (without(source, call, "mask", "other") for call, _ in with_twin(source, "load", "mask"))


def unmasked_store(source: Source) -> Iterator[Edit]:
    return (without(source, call, "mask") for call, _ in with_twin(source, "store", "mask"))


def unchecked_block(source: Source) -> Iterator[Edit]:
    for call, _ in with_twin(source, "load", "boundary_check"):
        yield without(source, call, "boundary_check", "padding_option")


def half_mask(source: Source) -> Iterator[Edit]:
    """`mask=rows & columns` keeps `rows`, and another access still has `columns`."""
    for kernel in {launch.kernel for launch in launches(source)}:
        accesses = [*calls_of(kernel, "load"), *calls_of(kernel, "store")]
        masks = [mask for call in accesses if (mask := keyword_of(call, "mask"))]
        for mask in masks:
            match mask:
                case ast.BinOp(left, ast.BitAnd(), right) if "None" in ast.unparse(right):
                    if sum(ast.unparse(right) in ast.unparse(one) for one in masks) > 1:
                        yield source.replace(mask, ast.unparse(left))


def is_rounded_up(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and called_name(node) == "cdiv" and len(node.args) == 2


def takes_one_tile(launch: Launch) -> bool:
    """Whether the kernel has masks, and no loop over what the grid leaves out."""
    text = ast.unparse(launch.kernel)
    return "mask" in text and "num_programs" not in text


def rounded_down(source: Source) -> Iterator[Edit]:
    for launch in filter(takes_one_tile, launches(source)):
        for extent in filter(is_rounded_up, launch.grid()):
            assert isinstance(extent, ast.Call)
            size, tile = map(ast.unparse, extent.args)
            yield source.replace(extent, f"(({size}) // ({tile}))")


def swap(source: Source, first: ast.expr, second: ast.expr) -> Edit:
    between = source.text[source.end(first) : source.begin(second)].decode()
    text = ast.unparse(second) + between + ast.unparse(first)
    return Edit(source.begin(first), source.end(second), text)


def swapped_axes(source: Source) -> Iterator[Edit]:
    for launch in filter(takes_one_tile, launches(source)):
        match launch.grid():
            case [first, second, *_] if is_rounded_up(first) and is_rounded_up(second):
                if source.begin(first) < source.begin(second) and ast.dump(first) != ast.dump(
                    second
                ):
                    yield swap(source, first, second)


def swapped_strides(source: Source) -> Iterator[Edit]:
    """Those of a matrix."""
    for launch in launches(source):
        texts = [ast.unparse(one) for one in launch.call.args]
        for at, text in enumerate(texts[:-1]):
            tensor = text.removesuffix(".stride(0)")
            if texts[at + 1] == f"{tensor}.stride(1)" and f"{tensor}.stride(2)" not in texts:
                yield swap(source, *launch.call.args[at : at + 2])


def capped_block(source: Source) -> Iterator[Edit]:
    """A block that holds a whole axis, since the kernel neither steps nor multiplies by it."""
    for launch in launches(source):
        steps = [*find(launch.kernel, ast.BinOp), *calls_of(launch.kernel, "range")]
        steps = [one for one in steps if "arange" not in ast.unparse(one)]
        for name, argument in launch.arguments().items():
            value = launch.value_of(argument)
            is_whole = isinstance(value, ast.Call) and called_name(value) == "next_power_of_2"
            uses = [
                one for one in find(launch.wrapper, ast.Name) if one.id == ast.unparse(argument)
            ]
            # Any further use may count the blocks.
            is_block = any(mentions(one, name) for one in calls_of(launch.kernel, "arange"))
            is_stepped = len(uses) > 2 or any(mentions(one, name) for one in steps)
            if is_whole and is_block and not is_stepped:
                yield source.replace(value, f"min({ast.unparse(value)}, 16)")


def allocations(launch: Launch, *makers: str) -> Iterator[tuple[str, ast.Call]]:
    for name, argument in launch.arguments().items():
        value = launch.value_of(argument)
        if isinstance(value, ast.Call) and ast.unparse(value.func) in makers:
            yield name, value


def on_the_host(source: Source) -> Iterator[Edit]:
    for launch in launches(source):
        for _, call in allocations(launch, "torch.empty", "torch.zeros"):
            if keyword_of(call, "device"):
                yield without(source, call, "device")


def empty_accumulator(source: Source) -> Iterator[Edit]:
    for launch in launches(source):
        if "reset_to_zero" in ast.unparse(launch.kernel):
            continue
        updates = [
            one for one in find_live(launch.kernel, ast.Call) if "atomic_" in called_name(one)
        ]
        for name, call in allocations(launch, "torch.zeros", "torch.zeros_like"):
            if any(one.args and mentions(one.args[0], name) for one in updates):
                yield source.replace(call.func, ast.unparse(call.func).replace("zeros", "empty"))


MASKS = "missing-mask out-of-bounds"
KINDS = [
    Kind("triton", name, rules, places, b"triton")
    for name, rules, places in [
        ("a load loses its mask", MASKS, unmasked_load),
        ("a store loses its mask", MASKS, unmasked_store),
        ("a mask loses one of two bounds", MASKS, half_mask),
        ("a load loses its `boundary_check`", MASKS, unchecked_block),
        ("a grid rounds down", "grid-coverage", rounded_down),
        ("two axes of a grid are swapped", "grid-coverage", swapped_axes),
        ("two strides are swapped", "wrong-stride out-of-bounds", swapped_strides),
        ("a block for a whole axis is capped", "grid-coverage", capped_block),
        ("an allocation loses its `device`", "wrong-device", on_the_host),
        ("`empty` for `zeros` under an atomic", "uninitialized-output", empty_accumulator),
    ]
]
