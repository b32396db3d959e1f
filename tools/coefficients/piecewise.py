"""Piecewise polynomials of t in [0, limit]. kernels/math/table_types.hpp describes the layouts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import mpmath
import numpy as np

from . import cpp
from .grids import Grid, Interval, best_grid, candidates
from .minimax import Function, Problem, Scale, f32_spacing, relative, sample, to_f32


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


def _last_piece(problem: Problem, end: float, x: float, bar: float) -> list[float]:
    """The lowest degree that fits within `bar`. Higher ones only swerve to reach the end, and round badly."""
    simpler = (replace(problem, degree=degree) for degree in range(1, problem.degree))
    chosen = next((other for other in simpler if other.error(other.solve()) <= bar), problem)
    return _land_on(end, x, chosen.solve_in_f32()) + [0.0] * (problem.degree - chosen.degree)


def piecewise_fields(
    grid: Grid, origin: str, centres: Iterable[float], columns: Iterable[Iterable[float]]
) -> list[str]:
    return [grid.text(), f"Origin::{origin}", cpp.f32_list(centres if origin == "table" else []), cpp.f32_rows(columns)]


@dataclass(frozen=True)
class Piecewise:
    """A table for registers, on the best grid that takes `multiplies` multiplications to search."""

    curve: Curve
    size: int
    degree: int
    multiplies: int = 0
    centred: bool = False  # rounds less, for a few more operations

    def centre(self, piece: Interval) -> float:
        if not self.centred or piece.lo == 0:
            return 0
        return piece.middle() if self.multiplies else piece.origin

    def problem(self, piece: Interval) -> Problem:
        return self.curve.problem(piece.lo, piece.hi, self.centre(piece), self.degree)

    def best_grid(self) -> tuple[float, Grid]:
        return best_grid(candidates(self.curve.limit, self.size, self.multiplies), self.size, self.problem)

    def alternatives(self) -> list["Piecewise"]:
        degrees = range(max(self.degree - 1, 2), self.degree + 2)
        return [replace(self, degree=degree, multiplies=cost) for degree in degrees for cost in range(3)]

    def define(self, name: str) -> str:
        bar, grid = self.best_grid()
        centres, rows, error = [0.0] * self.size, [[0.0] * (self.degree + 1)] * self.size, 0.0
        for piece in grid.intervals(self.size):
            problem, centre = self.problem(piece), self.centre(piece)
            if piece.hi == grid.limit and self.curve.end is not None:
                row = _last_piece(problem, self.curve.end, grid.limit - centre, 1.02 * bar)
            else:
                row = problem.solve_in_f32()
            centres[piece.slot], rows[piece.slot], error = centre, row, max(error, problem.error(row))
        origin = "zero" if not self.centred else "table" if self.multiplies else "grid"
        fields = piecewise_fields(grid, origin, centres, zip(*rows, strict=True))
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
        problems = [
            curve.problem(max(i - 0.5, 0) * self.width, (i + 0.5) * self.width, i * self.width, 3) for i in range(last)
        ]
        rows = [problem.solve_in_f32() for problem in problems]
        error = max(problem.error(row) for problem, row in zip(problems, rows, strict=True))
        rows.append([self.curve.end or 0, 0, 0, 0])
        fields = [cpp.f32(self.width), cpp.f32(2.0**-self.bias), cpp.f32_rows(rows)]
        return cpp.constant(f"Cubics<{len(rows)}>", name, error, fields)
