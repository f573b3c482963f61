from numba import njit

@njit
def f(n):
    try:
        pass
    except Exception as error:
        pass
    m = n
    del m

f(3)
