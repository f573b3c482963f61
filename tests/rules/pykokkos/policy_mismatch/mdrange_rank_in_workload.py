# A rank-3 MDRangePolicy drives a workunit that has two index parameters.
# Ran on pykokkos b42c805.
# With the fault: g++ error: no match for call to '(const pk_functor_Greyscale<Kokkos::OpenMP>)
# (pk_functor_Greyscale<Kokkos::OpenMP>::mix_tag, long unsigned int, long unsigned int, long
# unsigned int)'

"""Collapse the colour channels of an image to grey."""
import pykokkos as pk


# --- faulty
@pk.workload
class Greyscale:
    def __init__(self, height: int, width: int):
        self.height: int = height
        self.width: int = width
        self.rgb: pk.View3D[pk.double] = pk.View([height, width, 3], pk.double)
        self.grey: pk.View2D[pk.double] = pk.View([height, width], pk.double)
        self.rgb.fill(0.5)

    @pk.main
    def run(self):
        pk.parallel_for(pk.MDRangePolicy([0, 0, 0], [self.height, self.width, 3]), self.mix)  # error: pykokkos-policy-mismatch

    @pk.workunit
    def mix(self, y: int, x: int):
        self.grey[y][x] = (self.rgb[y][x][0] + self.rgb[y][x][1] + self.rgb[y][x][2]) / 3.0


if __name__ == "__main__":
    job = Greyscale(4, 6)
    pk.execute(pk.ExecutionSpace.Default, job)
    assert job.grey[3][5] == 0.5
    print(job.grey[3][5])


# --- repaired
@pk.workload
class Greyscale:
    def __init__(self, height: int, width: int):
        self.height: int = height
        self.width: int = width
        self.rgb: pk.View3D[pk.double] = pk.View([height, width, 3], pk.double)
        self.grey: pk.View2D[pk.double] = pk.View([height, width], pk.double)
        self.rgb.fill(0.5)

    @pk.main
    def run(self):
        pk.parallel_for(pk.MDRangePolicy([0, 0], [self.height, self.width]), self.mix)

    @pk.workunit
    def mix(self, y: int, x: int):
        self.grey[y][x] = (self.rgb[y][x][0] + self.rgb[y][x][1] + self.rgb[y][x][2]) / 3.0


if __name__ == "__main__":
    job = Greyscale(4, 6)
    pk.execute(pk.ExecutionSpace.Default, job)
    assert job.grey[3][5] == 0.5
    print(job.grey[3][5])
