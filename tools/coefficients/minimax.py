"""Minimax polynomials whose coefficients are rounded jointly.

The same input must give the same bits on every machine, so nothing here calls BLAS or libm: function
values come from mpmath, sums are exact, and the linear programs go to a pinned solver.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import mpmath
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

mpmath.mp.prec = 100

Array = NDArray[np.float64]
Function = Callable[[Any], Any]  # of mpmath numbers
Scale = Callable[[Array, Array], Array]  # (t, f(t)) -> the size of one unit of error there


def relative(_t: Array, value: Array) -> Array:
    return np.abs(value)


def absolute(t: Array, _value: Array) -> Array:
    return np.ones_like(t)


def to_f32(value: float) -> float:
    return float(np.float32(value))


def f32_spacing(value: float) -> float:
    return float(np.spacing(np.float32(abs(value))))


@cache
def _chebyshev_points(count: int) -> Array:
    return np.array([float((1 - mpmath.cospi(mpmath.mpf(i) / (count - 1))) / 2) for i in range(count)])


def sample(function: Function, lo: float, hi: float, count: int) -> tuple[Array, Array]:
    """Points of [lo, hi], closer at its ends, and the function there. Zero is nudged, for relative errors."""
    points = lo + (hi - lo) * _chebyshev_points(count)
    points[points == 0] = (hi - lo) / 2**20
    return points, np.array([float(function(mpmath.mpf(t))) for t in points])


def horner(coefficients: list[float], x: Array) -> Array:
    result = np.zeros_like(x)
    for coefficient in reversed(coefficients):
        result = result * x + coefficient
    return result


@dataclass
class Problem:
    """Minimise the largest |p(x) - value| / unit."""

    x: Array
    value: Array
    unit: Array
    degree: int
    fixed: Mapping[int, float] = field(default_factory=dict)  # power -> coefficient
    ceiling: float | None = None  # p may not pass it

    def error(self, coefficients: list[float]) -> float:
        return float(np.max(np.abs(horner(coefficients, self.x) - self.value) / self.unit))

    def solve(self) -> list[float]:
        """The best coefficients in double precision."""
        return self._solve_with(self.fixed)

    def solve_in_f32(self) -> list[float]:
        """Rounds the coefficient whose rounding matters most, lets the others make up for it, and repeats."""
        fixed = dict(self.fixed)
        reach = [float(np.max(np.abs(self._power(k)) / self.unit)) for k in range(self.degree + 1)]
        while True:
            coefficients = self._solve_with(fixed)
            harm = {k: f32_spacing(c) * reach[k] for k, c in enumerate(coefficients) if k not in fixed}
            worst = max(harm, key=lambda k: harm[k])
            if len(harm) == 1 or harm[worst] < 2**-27:
                return [to_f32(c) for c in coefficients]
            fixed[worst] = to_f32(coefficients[worst])

    def _power(self, k: int) -> Array:
        return horner([0.0] * k + [1.0], self.x)

    def _solve_with(self, fixed: Mapping[int, float]) -> list[float]:
        coefficients = [fixed.get(k, 0.0) for k in range(self.degree + 1)]
        free = [k for k in range(self.degree + 1) if k not in fixed]
        # The solver is only good to 1e-7, so it gets an orthonormal basis and a least-squares residual.
        columns = [self._power(k) / self.unit for k in free] + [(self.value - horner(coefficients, self.x)) / self.unit]
        (*basis, residual), triangle = _orthonormalise(columns)
        size = triangle[-1][-1]
        headroom = None if self.ceiling is None else (self.ceiling - self.value) / self.unit / size
        correction = _flatten(np.stack(basis, axis=1), residual, headroom)
        for i in reversed(range(len(free))):
            known = math.fsum(triangle[i][j] * coefficients[free[j]] for j in range(i + 1, len(free)))
            coefficients[free[i]] = (triangle[i][-1] + size * correction[i] - known) / triangle[i][i]
        return coefficients


def _orthonormalise(columns: list[Array]) -> tuple[list[Array], list[list[float]]]:
    """Gram-Schmidt, run twice over each column as monomials are nearly parallel."""
    basis: list[Array] = []
    triangle = [[0.0] * len(columns) for _ in columns]
    for j, column in enumerate(columns):
        rest = column
        for i in 2 * list(range(j)):
            share = math.fsum(basis[i] * rest)
            triangle[i][j] += share
            rest = rest - share * basis[i]
        triangle[j][j] = math.sqrt(math.fsum(rest * rest))
        basis.append(rest / triangle[j][j])
    return basis, triangle


def _flatten(basis: Array, residual: Array, headroom: Array | None) -> list[float]:
    """The weights w that minimise the largest |basis w - residual|, with basis w - residual <= headroom."""
    level = np.ones((len(residual), 1))
    rows = [np.hstack([basis, -level]), np.hstack([-basis, -level])]
    limits = [residual, -residual]
    if headroom is not None:
        rows.append(np.hstack([basis, 0 * level]))
        limits.append(residual + np.minimum(headroom, 1e6))
    cost = [0.0] * basis.shape[1] + [1.0]
    result = linprog(cost, np.vstack(rows), np.concatenate(limits), bounds=(None, None), method="highs-ds")
    if not result.success:
        raise ArithmeticError(f"no minimax fit: {result.message}")
    return [float(weight) for weight in result.x[:-1]]
