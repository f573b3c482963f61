import collections
import math

from elsewhere import mystery


def static_python():
    items = [1, 2]
    alias = items
    alias.append(3)
    items += [4]
    items.insert(0, 0)
    reveal_type(items.pop())  # revealed: 4
    reveal_type(alias)  # revealed: list (0, 1, 2, 3)
    reveal_type((*items[::-2], *[7] * 2))  # revealed: (3, 1, 7, 7)
    first, *middle, last = items
    reveal_type(middle)  # revealed: list (1, 2)
    reveal_type([i * j for i, j in zip(items, items[1:]) if i])  # revealed: list (2, 6)
    reveal_type({f"k{i}": v for i, v in enumerate((5, 6))})  # revealed: dict {'k0': 5, 'k1': 6}
    options = dict(a=1) | {"b": 2}
    options.setdefault("c", 3)
    del options["a"]
    reveal_type({**options, "b": 9})  # revealed: dict {'b': 9, 'c': 3}
    reveal_type(math.prod(map(lambda v: v + 1, options.values())))  # revealed: 12
    reveal_type(collections.namedtuple("P", "x, y")(1, y=2)._replace(x=5).x)  # revealed: 5


def escapes():
    given, kept, nested = [1], [1], [[1]]
    mystery(given, len(kept), (nested,))
    reveal_type(given)  # revealed: list ?
    reveal_type(kept)  # revealed: list (1)
    reveal_type(nested)  # revealed: list ?


def a_closure_escapes():
    seen = []
    mystery(lambda v: seen.append(v))
    reveal_type(seen)  # revealed: list ?


def an_unknown_method_may_change_it():
    items = [2, 1]
    items.sort()
    reveal_type(items)  # revealed: list ?


def an_unknown_key(key):
    table = {"a": [1]}
    inner = table["a"]
    table[key].append(2)
    reveal_type(inner)  # revealed: list ?


def unknown_items(rest):
    reveal_type((1, *rest, 2))  # revealed: (1...)


REGISTRY = {}
FIXED = {"a": 1}
COUNT = 0


def register(name):
    global COUNT
    COUNT += 1
    REGISTRY[name] = 1


def globals_that_functions_change():
    reveal_type((REGISTRY, FIXED, COUNT))  # revealed: (dict ?, dict {'a': 1}, ?)


def a_view_changes_with_its_dict():
    sizes = {"m": 1}
    values = sizes.values()
    sizes["n"] = 2
    reveal_type(tuple(values))  # revealed: (...)
    reveal_type(tuple(sizes.values()))  # revealed: (1, 2)


def a_loop_consumes_an_iterator():
    sizes = iter((1, 2, 3))
    for _ in sizes:
        break
    reveal_type(tuple(sizes))  # revealed: (...)


def a_function_consumes_an_iterator():
    sizes = iter((1, 2, 3))
    reveal_type(tuple(sizes))  # revealed: (1, 2, 3)
    reveal_type(tuple(sizes))  # revealed: (...)


def the_body_takes_items_too():
    sizes = iter((1, 2, 3, 4))
    sums = []
    for size in sizes:
        sums.append(size + next(sizes))
    reveal_type(sums)  # revealed: list ?
