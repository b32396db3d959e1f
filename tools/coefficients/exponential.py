"""Tables for kernels that end in a power of two. kernels/math/table_types.hpp describes the layouts."""

from dataclasses import dataclass

import mpmath
import numpy as np

from . import cpp
from .minimax import Function, Problem, f32_spacing, sample, to_f32
from .piecewise import Grid


def _rounding_error(value: float) -> float:
    return abs(to_f32(value) / value - 1)


@dataclass(frozen=True)
class Powers:
    """2^(i / size) / gain, for the gain at which they round best. The polynomials beside them carry the gain."""

    size: int

    def exact(self) -> list[float]:
        return [float(mpmath.mpf(2) ** (mpmath.mpf(i) / self.size)) for i in range(self.size)]

    def gain(self) -> float:
        # Below this, gain e^r stays under 1, where floats are twice as dense as just above it.
        top = to_f32(float(mpmath.mpf(2) ** (-0.51 / self.size)))
        gains = top - f32_spacing(top) * np.arange(2**19)
        errors = np.zeros_like(gains)
        for i, power in enumerate(self.exact()):
            error = np.abs((power / gains).astype(np.float32) * gains / power - 1)
            errors = np.maximum(errors, error * (2 if i == 0 else 1))  # so that e^0 is exactly 1
        return float(gains[np.argmin(errors)])

    def define(self, name: str) -> str:
        gain = self.gain()
        powers = [power / gain for power in self.exact()]
        return cpp.constant(f"std::array<float, {self.size}>", name, max(map(_rounding_error, powers)), [cpp.f32_list(powers)])


@dataclass(frozen=True)
class Polynomial:
    """One polynomial with the least relative error on [lo, hi]. It is exact at 0."""

    function: Function
    lo: float
    hi: float
    degree: int
    double: bool = False
    carries_gain_of: Powers | None = None

    def define(self, name: str) -> str:
        gain = self.carries_gain_of.gain() if self.carries_gain_of else 1
        x, value = sample(lambda t: gain * self.function(t), self.lo, self.hi, 101)
        at_zero = gain * float(self.function(mpmath.mpf(2) ** -80))
        problem = Problem(x, value, np.abs(value), self.degree, {0: at_zero if self.double else to_f32(at_zero)})
        coefficients = problem.solve() if self.double else problem.solve_in_f32()
        kind = f"std::array<{'double' if self.double else 'float'}, {self.degree + 1}>"
        text = cpp.braces(map(repr, coefficients)) if self.double else cpp.f32_list(coefficients)
        return cpp.constant(kind, name, problem.error(coefficients), [text])


@dataclass(frozen=True)
class Decay:
    """A function that falls by many binades, as height 2^(r (slope + r (a + r (b + r c)))) with r = t - centre."""

    function: Function
    limit: float
    powers: Powers
    bias: int = 64

    def _piece(self, lo: float, hi: float, gain: float) -> tuple[list[float], float, float]:
        """The fields of one interval, its relative error, and the least value of its curved part."""
        # Steep slopes round too coarsely, so the centre moves to where slope and height round well.
        middle = round((lo + hi) * 2**11) / 2**12 if lo > 0 else 0.0
        centres = [middle + step / 2**12 for step in range(-24, 25)] if lo > 0 else [middle]

        def log(t: object) -> object:
            return mpmath.log(self.function(t) * gain, 2) + self.bias

        def height(centre: float) -> float:
            return float(mpmath.power(2, log(mpmath.mpf(centre))))

        def roughness(centre: float) -> float:
            slope = float(mpmath.diff(log, centre))
            return _rounding_error(height(centre)) + abs(to_f32(slope) - slope) * (hi - lo) / 4

        centre = min(centres, key=roughness)
        top = to_f32(height(centre))
        t, value = sample(lambda t: log(t) - mpmath.log(top, 2), lo, hi, 25)
        problem = Problem(t - centre, value, np.full_like(t, 1 / mpmath.ln2), 4, {0: 0.0})
        exponent = problem.solve_in_f32()
        sag = float(np.min(value - exponent[1] * (t - centre)))
        return [centre, top, *exponent[1:]], problem.error(exponent), sag

    def define(self, name: str) -> str:
        size, gain = self.powers.size, self.powers.gain()
        grid = Grid.spanning(self.limit, size, 0)
        pieces, errors, sags = zip(*(self._piece(*grid.interval(i), gain) for i in range(size)), strict=True)
        f, value = sample(lambda f: mpmath.powm1(2, f), min(sags) - 0.51 / size, 0.51 / size, 101)
        power = Problem(f, value, value + 1, 3, {0: 0.0})
        coefficients = power.solve_in_f32()
        centre, height, slope, *curve = zip(*pieces, strict=True)
        fields = [*map(cpp.f32_list, (centre, height, slope)), cpp.f32_rows(curve), cpp.f32_list(coefficients[1:])]
        error = max(errors) + power.error(coefficients)
        return cpp.constant(f"Decay<{size}, {self.bias}>", name, error, [grid.text(), *fields])
