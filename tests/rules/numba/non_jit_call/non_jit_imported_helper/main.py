# Of two helpers re-exported by a package, one is jitted through a project alias and the other is
# plain Python.
# Ran on numba 0.68.0.
# With the fault: TypingError: Unknown attribute 'wrap_longitude' of type Module(<module 'geo'>)

import math

import numpy as np

import geo
from geo._jit import kernel


# --- faulty
@kernel()
def track_length(lat, lon):
    total = 0.0
    for i in range(1, lat.size):
        dlon = geo.wrap_longitude(lon[i] - lon[i - 1])  # error: numba-non-jit-call
        h = geo.haversine_term(lat[i] - lat[i - 1])
        h += math.cos(lat[i]) * math.cos(lat[i - 1]) * geo.haversine_term(dlon)
        total += 2.0 * math.asin(math.sqrt(h))
    return total


print(track_length(np.array([0.1, 0.2]), np.array([3.0, -3.0])))


# --- repaired
@kernel()
def track_length(lat, lon):
    total = 0.0
    for i in range(1, lat.size):
        dlon = geo.wrap_longitude(lon[i] - lon[i - 1])
        h = geo.haversine_term(lat[i] - lat[i - 1])
        h += math.cos(lat[i]) * math.cos(lat[i - 1]) * geo.haversine_term(dlon)
        total += 2.0 * math.asin(math.sqrt(h))
    return total


print(track_length(np.array([0.1, 0.2]), np.array([3.0, -3.0])))
