# A functor's workunit takes an extra int, which PyKokkos turns into a second loop index.
# Ran on pykokkos b42c805.
# With the fault: g++ error: no match for call to '(const pk_functor_Reporter<Kokkos::OpenMP>)
# (WorkTag, const Member&)' (template arguments shortened)
# See https://github.com/kokkos/pykokkos/issues/178

import pykokkos as pk


# --- faulty
@pk.functor
class Reporter:
    def __init__(self, count: int):
        self.count: pk.int = count

    @pk.workunit
    def report(self, i: int, shift: int):  # error: pykokkos-functor-signature
        printf("item %d\n", i + shift)


def main():
    reporter = Reporter(2)
    pk.parallel_for(reporter.count, reporter.report, shift=5)


main()


# --- repaired
@pk.functor
class Reporter:
    def __init__(self, count: int):
        self.count: pk.int = count
        self.shift: int = 0

    @pk.workunit
    def report(self, i: int):
        printf("item %d\n", i + self.shift)


def main():
    reporter = Reporter(2)
    reporter.shift = 5
    pk.parallel_for(reporter.count, reporter.report)


main()
