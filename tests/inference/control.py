from elsewhere import mystery


def flags_stay_in_step(bias):
    specs = [1] if bias is None else [1, 2]
    reveal_type(len(specs))  # revealed: 1 | 2
    if bias is not None:
        reveal_type(specs)  # revealed: list (1, 2)
        if not bias is not None:
            reveal_type("unreachable")


def constants_exclude_each_other(mode):
    if mode == "a":
        reveal_type(mode == "b")  # revealed: False
    match mode:
        case "a" | "b":
            kind = 1
        case _:
            kind = 2
    if mode == "b":
        reveal_type(kind)  # revealed: 1


def raising_teaches(n: int):
    if n != 4:
        raise ValueError(n)
    reveal_type(len([0] * n))  # revealed: 4


def a_float_lies_between_integers(x):
    if 0 < x < 1:
        reveal_type("reached")  # revealed: 'reached'


def unrolled():
    total = 0
    for i in range(10):
        if i == 1:
            continue
        if i == 4:
            break
        total += i
    else:
        total = -1
    reveal_type(total)  # revealed: 5


def symbolic_loops(n):
    count, items, kept = 0, [], 3
    for _ in range(n):
        reveal_type((count, items))  # revealed: (?, list ?)
        count += 1
        items.append(1)
    while mystery():
        count = 1
    reveal_type((count, items, kept))  # revealed: (?, list ?, 3)


def a_callee_changes_it_in_a_loop(n):
    items = []
    for _ in range(n):
        push(items)
    reveal_type(items)  # revealed: list ?


def push(items):
    items.append(1)


def handlers_see_any_state():
    stage = 0
    try:
        stage = 1
        mystery()
        stage = 2
    except ValueError:
        reveal_type(stage)  # revealed: ?
    else:
        reveal_type(stage)  # revealed: 2


def caught():
    try:
        raise KeyError
    except KeyError:
        pass
    reveal_type("goes on")  # revealed: 'goes on'
