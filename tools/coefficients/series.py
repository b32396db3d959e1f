"""Polynomials and constants in f64, with a second double for those that need more bits."""

from dataclasses import dataclass
from typing import Any

import mpmath
from mpmath import mpf

from . import cpp
from .minimax import Function

PRECISION = 640  # the normal equations of monomials lose most of it


def split(value: Any, parts: int) -> list[float]:
    high = float(value)
    return [high, float(value - high)][:parts]


@dataclass(frozen=True)
class Constant:
    value: Function  # of 1, at full precision

    def define(self, name: str) -> str:
        with mpmath.workprec(PRECISION):
            return f"inline constexpr Constant {name}{cpp.braces(map(repr, split(self.value(mpf(1)), 2)))};\n"


@dataclass(frozen=True)
class Series:
    """Weighted least squares on Chebyshev nodes, which is within a small factor of minimax."""

    function: Function
    lo: float
    hi: float
    degree: int
    twofold: int = 0  # how many of the first coefficients get a second double
    exact_at_0: bool = False
    unit: Function | None = None  # the size of one unit of error; by default the function's

    def define(self, name: str) -> str:
        with mpmath.workprec(PRECISION):
            count = 3 * self.degree + 4
            points = [
                self.lo + (self.hi - self.lo) * mpmath.sinpi(mpf(2 * i + 1) / (4 * count)) ** 2 for i in range(count)
            ]
            values = [self.function(t) for t in points]
            units = [self.unit(t) for t in points] if self.unit else values
            parts = self._fit(points, values, units)
            falling = [mpmath.fsum(part) for part in reversed(parts)]
            error = max(
                abs((mpmath.polyval(falling, t) - v) / u) for t, v, u in zip(points, values, units, strict=True)
            )
        highs = cpp.braces(repr(part[0]) for part in parts)
        lows = cpp.braces(repr(part[1]) for part in parts[: self.twofold])
        return cpp.constant(f"Series<{self.degree + 1}, {self.twofold}>", name, float(error), [highs, lows])

    def _fit(self, points: list[Any], values: list[Any], units: list[Any]) -> list[list[float]]:
        """Rounds the coefficients from the constant up, and each later one makes up for the roundings so far."""
        rows = [[t**k / u for t, u in zip(points, units, strict=True)] for k in range(self.degree, -1, -1)]
        target = [v / u for v, u in zip(values, units, strict=True)]
        lower = mpmath.cholesky(mpmath.matrix([[mpmath.fdot(a, b) for b in rows] for a in rows]))
        projected: list[Any] = []
        for i, row in enumerate(rows):
            known = mpmath.fsum(lower[i, j] * projected[j] for j in range(i))
            projected.append((mpmath.fdot(row, target) - known) / lower[i, i])
        parts: list[list[float]] = []
        for k in range(self.degree + 1):
            i = self.degree - k
            known = mpmath.fsum(lower[self.degree - j, i] * mpmath.fsum(parts[j]) for j in range(k))
            best = self.function(mpf(0)) if k == 0 and self.exact_at_0 else (projected[i] - known) / lower[i, i]
            parts.append(split(best, 2 if k < self.twofold else 1))
        return parts
