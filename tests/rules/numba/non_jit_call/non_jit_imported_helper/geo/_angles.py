import math

from ._jit import kernel


@kernel()
def haversine_term(delta):
    return math.sin(0.5 * delta) ** 2


# --- faulty
def wrap_longitude(lon):
    return (lon + math.pi) % (2.0 * math.pi) - math.pi


# --- repaired
@kernel()
def wrap_longitude(lon):
    return (lon + math.pi) % (2.0 * math.pi) - math.pi
