"""Piecewise polynomials of t in [0, limit]. kernels/math/table_types.hpp describes the layouts."""

import math
from dataclasses import dataclass, replace

import mpmath
import numpy as np

from . import cpp
from .minimax import Function, Problem, Scale, f32_spacing, relative, sample, to_f32

WARPS = [step / 40 for step in range(16, 47)]


@dataclass(frozen=True)
class Grid:
    """Interval i holds the t for which t (slope + bend t) rounds to i."""

    limit: float
    slope: float
    bend: float
    size: int

    @staticmethod
    def spanning(limit: float, size: int, warp: float) -> "Grid":
        """Intervals are equal at warp 0. Past warp 1 the index peaks, and turns back, within the last one."""
        peak = limit / max(warp, 1)
        slope = (size - 0.51) / (peak * (1 - warp * peak / (2 * limit)))
        return Grid(limit, to_f32(slope), to_f32(0 - slope * warp / (2 * limit)), size)

    def interval(self, i: int) -> tuple[float, float]:
        return self._where(i - 0.5) if i > 0 else 0.0, self._where(i + 0.5) if i < self.size - 1 else self.limit

    def _where(self, index: float) -> float:
        return 2 * index / (self.slope + math.sqrt(self.slope * self.slope + 4 * self.bend * index))

    def text(self) -> str:
        return cpp.f32_list([self.limit, self.slope, self.bend])


@dataclass(frozen=True)
class Curve:
    """What to approximate. It is exact at 0."""

    function: Function
    limit: float
    scale: Scale = relative
    end: float | None = None  # the exact value to give at the limit, and so for every larger t

    def problem(self, lo: float, hi: float, centre: float, degree: int) -> Problem:
        t, value = sample(self.function, lo, hi, 4 * degree + 9)
        unit = self.scale(t, value)
        fixed = {0: to_f32(float(self.function(mpmath.mpf(0))))} if lo == 0 else {}
        if hi == self.limit and self.end is not None:
            t, value, unit = np.append(t, hi), np.append(value, self.end), np.append(unit, unit[-1] / 64)
        rises_to_end = self.end is not None and value[0] < self.end
        return Problem(t - centre, value, unit, degree, fixed, self.end if rises_to_end else None)


def _land_on(end: float, x: float, coefficients: list[float]) -> list[float]:
    """Nudges the outer coefficients until Horner's rule in f32 gives exactly `end` at x."""
    _, *middle, top = coefficients
    for steps in sorted(range(-256, 257), key=abs):
        upper = [*middle, to_f32(top + steps * f32_spacing(top))]
        rise = 0.0
        for coefficient in reversed(upper):
            rise = to_f32(rise + coefficient) * x
        constant = to_f32(end - rise)
        if to_f32(rise + constant) == end:
            return [constant, *upper]
    raise ArithmeticError(f"no polynomial gives exactly {end} at the limit; choose a limit with fewer bits")


@dataclass(frozen=True)
class Piecewise:
    """A table for registers. Warping costs the kernel one more operation, and centring two."""

    curve: Curve
    size: int
    degree: int
    warped: bool = False
    centred: bool = False

    def centre(self, lo: float, hi: float) -> float:
        return round((lo + hi) * 128) / 256 if self.centred and lo > 0 else 0.0

    def problems(self, grid: Grid) -> list[Problem]:
        intervals = map(grid.interval, range(self.size))
        return [self.curve.problem(lo, hi, self.centre(lo, hi), self.degree) for lo, hi in intervals]

    def best_grid(self) -> tuple[float, Grid]:
        grids = [Grid.spanning(self.curve.limit, self.size, warp) for warp in (WARPS if self.warped else [0])]
        errors = [max(problem.error(problem.solve()) for problem in self.problems(grid)) for grid in grids]
        return min(zip(errors, grids, strict=True), key=lambda pair: pair[0])

    def alternatives(self) -> list["Piecewise"]:
        degrees = range(max(self.degree - 1, 2), self.degree + 2)
        return [replace(self, degree=degree, warped=warped) for degree in degrees for warped in (False, True)]

    def define(self, name: str) -> str:
        _, grid = self.best_grid()
        problems = self.problems(grid)
        centres = [self.centre(*grid.interval(i)) for i in range(self.size)]
        pieces = [problem.solve_in_f32() for problem in problems]
        if self.curve.end is not None:
            pieces[-1] = _land_on(self.curve.end, grid.limit - centres[-1], pieces[-1])
        error = max(problem.error(piece) for problem, piece in zip(problems, pieces, strict=True))
        fields = [grid.text(), cpp.f32_list(centres if self.centred else []), cpp.f32_rows(zip(*pieces, strict=True))]
        return cpp.constant(f"Piecewise<{self.size}, {self.degree}>", name, error, fields)


@dataclass(frozen=True)
class Cubics:
    """A table for memory: one cubic for each multiple of `width`, scaled by 2^bias."""

    curve: Curve
    width: float  # of few bits, so that t - i width is exact
    bias: int = 0

    def define(self, name: str) -> str:
        last = math.ceil(self.curve.limit / self.width)
        curve = replace(self.curve, function=lambda t: self.curve.function(t) * 2**self.bias, limit=math.inf)
        problems = [curve.problem(max(i - 0.5, 0) * self.width, (i + 0.5) * self.width, i * self.width, 3) for i in range(last)]
        rows = [problem.solve_in_f32() for problem in problems]
        error = max(problem.error(row) for problem, row in zip(problems, rows, strict=True))
        rows.append([self.curve.end or 0, 0, 0, 0])
        fields = [cpp.f32(self.width), cpp.f32(2.0**-self.bias), cpp.f32_rows(rows)]
        return cpp.constant(f"Cubics<{len(rows)}>", name, error, fields)
