# A standalone workunit may take an extra int by keyword, even one that it never reads.
# Ran on pykokkos b42c805.
# Result: the expected result
# See https://github.com/kokkos/pykokkos/issues/178

# --- valid
import pykokkos as pk


@pk.workunit
def report(i: int, shift: int):
    printf("item %d\n", i)


def main():
    pk.parallel_for(2, report, shift=5)


main()
