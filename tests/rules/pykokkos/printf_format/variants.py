import math

import pykokkos as pk


@pk.workunit
def faults(i: int, x: pk.View1D[float]):
    printf("%d %d\n", i)  # error: pykokkos-printf-format: takes 2 arguments, but gets 1
    pk.printf("item\n", i)  # warning: pykokkos-printf-format: is not printed
    printf("%f\n", i + 1)  # error: pykokkos-printf-format: prints a float
    printf("%d\n", i / 2)  # error: pykokkos-printf-format: is a float
    printf("%ld\n", math.floor(x[i]))  # error: pykokkos-printf-format
    printf("%s\n", x[i])  # error: pykokkos-printf-format


@pk.workunit
def valid(i: int, x: pk.View1D[float], unknown):
    widened: float = i
    widened = 1
    printf("100%% %5d %-8.3f %*d %s %d", i, widened, 4, int(x[i]), "text", i > 0)
    printf("%d %f %d", x[i] // 2, i**2, unknown)


@pk.workunit
def typed_by_its_launch(i, x):
    printf("%d\n", x[i])  # error: pykokkos-printf-format


pk.parallel_for(4, typed_by_its_launch, x=pk.View([4]))


@pk.functor
class Report:
    def __init__(self):
        self.level: float = 1

    @pk.workunit
    def run(self, team: pk.TeamMember):
        def inner(j: int):
            printf("%d %d\n", j, self.level)  # error: pykokkos-printf-format: argument 2

        pk.parallel_for(pk.TeamThreadRange(team, 4), inner)
