import pykokkos as pk


@pk.workload
class Work:
    def __init__(self, n):
        self.n: int = n

    @pk.main
    def run(self):
        pk.parallel_for(pk.MDRangePolicy([0, 0], [2, 2]), self.two_indices)
        pk.parallel_for(self.n, self.extra_integer)
        pk.parallel_scan(self.n, self.scan)

    @pk.workunit
    def two_indices(self, i: int, j: int):
        pass

    @pk.workunit
    def extra_integer(self, i: int, shift: int):  # error: pykokkos-functor-signature: `shift`
        pass

    @pk.workunit
    def never_launched(self, i: int, scale: float):  # error: pykokkos-functor-signature: `scale`
        pass

    @pk.workunit
    def scan(self, i: pk.int64, acc: pk.Acc[float], last: bool):
        pass

    @pk.workunit
    def team(self, member: pk.TeamMember, acc: pk.Acc[float]):
        pass

    @pk.function
    def helper(self, i: int, scale: float) -> float:
        return i * scale


pk.parallel_reduce(pk.TeamPolicy(2, pk.AUTO), Work(2).team, n=3)  # error: pykokkos-functor-signature: `n` is silently dropped
