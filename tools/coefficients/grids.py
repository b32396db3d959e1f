"""Ways to cut [0, limit] into intervals that a kernel can find cheaply. See Grid in table_types.hpp."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from . import cpp
from .minimax import Problem, to_f32


@dataclass(frozen=True)
class Interval:
    lo: float
    hi: float
    slot: int  # its place in the table
    origin: float  # the point of it that the kernel can find without a table

    def middle(self) -> float:
        return round((self.lo + self.hi) * 128) / 256


@dataclass(frozen=True)
class Grid:
    limit: float
    slope: float = 1
    bend: float = 0
    offset: float = 0
    bits: int = 0

    def multiplies(self) -> int:
        return 2 if self.bend else int(math.frexp(self.slope)[0] != 0.5)

    def intervals(self, size: int) -> list[Interval]:
        return list(self._doubling(size) if self.bits else self._rounding(size))

    def _rounding(self, size: int) -> Iterator[Interval]:
        def where(index: float) -> float:
            return 2 * index / (self.slope + math.sqrt(self.slope * self.slope + 4 * self.bend * index))

        for i in range(size):
            if (lo := where(max(i - 0.5, 0))) < self.limit:
                yield Interval(lo, min(where(i + 0.5), self.limit) if i < size - 1 else self.limit, i, i / self.slope)

    def _doubling(self, size: int) -> Iterator[Interval]:
        edge = self.offset
        while (lo := (edge - self.offset) / self.slope) <= self.limit:
            mantissa, exponent = math.frexp(edge)
            slot = int((exponent + 125 + 2 * mantissa) * 2**self.bits) % size
            edge += 2.0 ** (exponent - 1 - self.bits)
            yield Interval(lo, min((edge - self.offset) / self.slope, self.limit), slot, lo)

    def text(self) -> str:
        return cpp.braces([*map(cpp.f32, (self.limit, self.slope, self.bend, self.offset)), str(self.bits)])


def _bent(limit: float, size: int, warp: float) -> Grid:
    """Intervals are equal at warp 0. Past warp 1 the index peaks, and turns back, within the last one."""
    peak = limit / max(warp, 1)
    slope = (size - 0.51) / (peak * (1 - warp * peak / (2 * limit)))
    return Grid(limit, to_f32(slope), to_f32(0 - slope * warp / (2 * limit)))


def candidates(limit: float, size: int, multiplies: int) -> list[Grid]:
    """The grids worth trying among those that cost this many multiplications."""
    if multiplies == 2:
        return [_bent(limit, size, step / 40) for step in range(16, 47)]

    def afford(slope: float) -> float:
        return to_f32(slope) if multiplies else 2.0 ** (math.frexp(slope)[1] - 1)

    grids = [Grid(limit, afford(_bent(limit, size, 0).slope))]
    for bits in range(1, size.bit_length()):
        for first in range(2**bits):
            offset = 1 + first / 2**bits
            octaves, rest = divmod(first + size, 2**bits)
            slope = afford((2**octaves * (1 + rest / 2**bits) - offset) / limit * (1 - 2**-10))
            grids.append(Grid(limit, slope, 0, offset, bits) if multiplies else Grid(limit, 1, 0, offset / slope, bits))
    # An interval that starts at the limit would be a single point.
    return [grid for grid in grids if all(piece.lo < limit for piece in grid.intervals(size))]


def best_grid(grids: list[Grid], size: int, problem_on: Callable[[Interval], Problem]) -> tuple[float, Grid]:
    """The grid whose worst interval fits best, and that error. Near ties go to the earlier grid."""
    best = math.inf, grids[0]
    for grid in grids:
        worst = 0.0
        for problem in map(problem_on, grid.intervals(size)):
            worst = max(worst, problem.error(problem.solve()))
            if worst > 0.99 * best[0]:
                break
        else:
            best = worst, grid
    return best
