# Valid Python that is easy to misread.
a = [*x.shape]
b = *x.shape, n
c = a ^ b & c
(x := a if b else c)
with a if b else c as d:
    pass
type(x).f = 1
field: float32[:] = x[*(1, 2)]
either: A[int] | B | None = None
packed: Tuple[*Shapes] = ()
named = "\N{BULLET} \N{greek small letter alpha}"


def gradients(dx, out: float32[:, ::1]):
    total = (dx +
  1)
    items = [
# a comment at the margin
        dx,
    ]
    return dx, *[None] * 10


class Holder:
    @staticmethod
# a comment after a decorator
    def method(): ...


numbers = 1e-5, 1_0.e+3j, .5, 0xe-1, 0b1_0, 1..real, [1if a else 2], -2 ** -x ** 2
match = type = case = print
match[x]: int = match(x)
texts = f"{x!r:>{width}.{digits}}{{" "plain" f"{y:=5}", rb"\d" b"\x41"
chain = a < b is not c not in d and not e or (lambda a, /, b=1, *c, d, **e: (yield))
total = sum(x for x in y if x if z for z in x)
del a.b, (c, d), e[::2, 1:]
for *a, b in *c, d:
    pass
else:
    pass
with (a, b as c,):
    pass
with (a).b, (c):
    pass
with (a := b):
    pass
match a, b:
    case [1 | -2, *_] | (None, a.b) if c:
        pass
    case {"k": (x), **rest}, Point(0, y=1 + 2j) as whole:
        pass
if a:
    if b: c; d;
else:
    from ...a import (b as c, d,)


async def tasks():
    async with a as (b, c):
        async for x in [y async for y in await z]:
            raise a from b
