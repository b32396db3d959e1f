"""Tables for kernels that end in a power of two. kernels/math/table_types.hpp describes the layouts."""

from dataclasses import dataclass, replace

import mpmath
import numpy as np

from . import cpp
from .grids import Interval, candidates
from .minimax import Function, Problem, Scale, f32_spacing, horner, sample, to_f32
from .piecewise import piecewise_fields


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
        return cpp.constant(
            f"std::array<float, {self.size}>", name, max(map(_rounding_error, powers)), [cpp.f32_list(powers)]
        )


@dataclass(frozen=True)
class Polynomial:
    """One polynomial with the least error on [lo, hi]. Without a `scale`, that is relative, and none at 0."""

    function: Function
    lo: float
    hi: float
    degree: int
    carries_gain_of: Powers | None = None
    scale: Scale | None = None

    def define(self, name: str) -> str:
        gain = self.carries_gain_of.gain() if self.carries_gain_of else 1
        x, value = sample(lambda t: gain * self.function(t), self.lo, self.hi, 101)
        at_zero = gain * float(self.function(mpmath.mpf(2) ** -80))
        problem = Problem(x, value, np.abs(value), self.degree, {0: to_f32(at_zero)})
        if self.scale:
            problem = replace(problem, unit=self.scale(x, value), fixed={})
        coefficients = problem.solve_in_f32()
        kind = f"std::array<float, {self.degree + 1}>"
        return cpp.constant(kind, name, problem.error(coefficients), [cpp.f32_list(coefficients)])


@dataclass(frozen=True)
class Decay:
    """Quartics for log2 f, with the constant term taken out as a factor."""

    function: Function
    limit: float
    powers: Powers
    multiplies: int = 0  # with one, the centres stand in the table, and so can move

    def _fit(self, piece: Interval, gain: float) -> tuple[float, float, list[float], float]:
        """The centre, the height, the other coefficients and the relative error."""
        t, value = sample(lambda t: mpmath.log(gain * self.function(t), 2) + 64, piece.lo, piece.hi, 25)
        problem = Problem(t - piece.origin, value, np.full_like(t, 1 / mpmath.ln2), 4)
        ideal = problem.solve()

        def height(move: float) -> float:
            return float(mpmath.power(2, horner(ideal, np.array([move]))[0]))

        def roughness(move: float) -> float:
            slope = float(horner([k * c for k, c in enumerate(ideal)][1:], np.array([move]))[0])
            return _rounding_error(height(move)) + abs(to_f32(slope) - slope) * (piece.hi - piece.lo) / 4

        # Steep slopes round coarsely, so a centre moves to where both slope and height round well.
        centre = round(piece.origin * 2**12) / 2**12
        moves = [centre + step / 2**12 - piece.origin for step in range(-24, 25)]
        move = min(moves, key=roughness) if self.multiplies and piece.lo > 0 else 0
        top = to_f32(height(move))
        problem = replace(problem, x=problem.x - move, fixed={0: float(mpmath.log(top, 2))})
        _, *exponent = problem.solve_in_f32()
        return piece.origin + move, top, exponent, problem.error([problem.fixed[0], *exponent])

    def define(self, name: str) -> str:
        size, gain = self.powers.size, self.powers.gain()
        grid = candidates(self.limit, size, self.multiplies)[0]
        pieces = grid.intervals(size)
        centres, heights, exponents, errors = zip(*(self._fit(piece, gain) for piece in pieces), strict=True)
        slopes, *curve = zip(*exponents, strict=True)
        sag = min(curve[0]) * (0.5 / grid.slope + 24 / 2**12) ** 2
        z, value = sample(lambda z: mpmath.powm1(2, z), sag - 0.51 / size, 0.51 / size, 101)
        power = Problem(z, value, value + 1, 3, {0: 0.0})
        coefficients = power.solve_in_f32()
        fields = [
            "{" + ",\n".join(piecewise_fields(grid, "table" if self.multiplies else "grid", centres, curve)) + "}",
            *map(cpp.f32_list, (slopes, heights, coefficients[1:])),
        ]
        return cpp.constant(f"Decay<{size}>", name, max(errors) + power.error(coefficients), fields)
