# printf is used like Python's print: it gets a value but its format has no conversion, so the
# value is never shown.
# Ran on pykokkos b42c805.
# With the fault: ran and printed 'item:' without the value
# See https://github.com/kokkos/pykokkos/issues/178

import pykokkos as pk


# --- faulty
@pk.workunit
def report(i: int, shift: int):
    printf("item:", i + shift)  # warning: pykokkos-printf-format


def main():
    pk.parallel_for(1, report, shift=5)


main()


# --- repaired
@pk.workunit
def report(i: int, shift: int):
    printf("item: %d\n", i + shift)


def main():
    pk.parallel_for(1, report, shift=5)


main()
