from numba import types

from shapes import Shape

Shape._numba_type_ = types.Opaque("Shape")
