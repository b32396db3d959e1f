"""Every table, by header and name. A suffix of 32 or 8 is the size of the back end's register tables."""

from typing import Any, Protocol

import mpmath
import numpy as np
from mpmath import mpf

from .exponential import Decay, Polynomial, Powers
from .minimax import Array, Function, absolute
from .piecewise import Cubics, Curve, Piecewise
from .series import Constant, Series


class Table(Protocol):
    def define(self, name: str) -> str: ...


def sigmoid_tail(t: Any) -> Any:
    return 1 / (1 + mpmath.exp(t))


def gelu_tail(t: Any) -> Any:
    return mpmath.ncdf(-t)


def gelu_tanh_tail(t: Any) -> Any:
    return sigmoid_tail(mpmath.sqrt(8 / mpmath.pi) * (t + mpf("0.044715") * t**3))


def gelu_sigmoid_tail(t: Any) -> Any:
    return sigmoid_tail(mpf("1.702") * t)


def times_t(t: Array, _value: Array) -> Array:
    """The kernel multiplies by t, and its error is absolute."""
    return 1 / t


def dip(tail: Function, limit: float) -> Curve:
    """What x F(x) adds to relu(x), over t = |x|."""
    return Curve(lambda t: -tail(t), limit, times_t, end=0)


def f16_dip(tail: Function, limit: float) -> Piecewise:
    """As dip, relative down to f16's subnormals. At the limit the product rounds to 0."""
    curve = Curve(lambda t: -tail(t), limit, lambda t, value: np.maximum(np.abs(value), 2**-14 / t))
    return Piecewise(curve, 32, 4, multiplies=1, centred=True)


def log_tail(tail: Function, limit: float, degree: int) -> Piecewise:
    return Piecewise(Curve(lambda t: mpmath.log(tail(t), 2), limit, absolute), 32, degree)


def exp_polynomial(size: int, degree: int) -> Polynomial:
    reach = 0.3473 / size
    return Polynomial(mpmath.exp, -reach, reach, degree, carries_gain_of=Powers(size))


def tail_ratio(u: Any) -> Any:
    """Phi(-t) e^(t^2/2) (t + 4.5), which is gentle in u = (t - 4.5) / (t + 4.5)."""
    t = 4.5 * (1 + u) / (1 - u)
    return gelu_tail(t) * mpmath.exp(t * t / 2) * (t + 4.5)


def expm1_curve(r: Any) -> Any:
    """e^r = 1 + r + r^2 expm1_curve(r)"""
    return mpmath.hyp1f1(1, 3, r) / 2


def of_squeezed(function: Function) -> Function:
    """A function of w, as one of u = 1.25 - 20 / (w + 10)."""
    return lambda u: function(20 / (1.25 - u) - 10)


def erfinv_ratio(w: Any) -> Any:
    """erfinv(x) / x, where w = -log(1 - x^2)."""
    x = mpmath.sqrt(-mpmath.expm1(-w))
    return mpmath.erfinv(x) / x if w else mpmath.sqrt(mpmath.pi) / 2


def erfinv_slope(w: Any) -> Any:
    """erfinv'(x) (1 - x^2), likewise."""
    return mpmath.sqrt(mpmath.pi) / 2 * mpmath.exp(-mpmath.expm1(-w) * erfinv_ratio(w) ** 2 - w)


def mish_slope(t: Any) -> Any:
    """mish'(t - 12.75)"""
    return mpmath.diff(lambda x: x * mpmath.tanh(mpmath.log1p(mpmath.exp(x))), t - 12.75)


def mish_slope_unit(t: Array, value: Array) -> Array:
    """Near the root the bound is absolute."""
    return abs(value) + 0.1 * (abs(t - 11.56) < 0.24)


def atanh_curve(z: Any) -> Any:
    """2 atanh(s) = 2 s + s^3 atanh_curve(s^2)"""
    return 2 * mpmath.hyp2f1(1, 1.5, 2.5, z) / 3


def tanh_curve(z: Any) -> Any:
    """(tanh(r) - r) / r^3 at z = r^2."""
    return (mpmath.tanh(mpmath.sqrt(z)) / mpmath.sqrt(z) - 1) / z


def step(tail: Function) -> Function:
    """The derivative of x F(x) at x = -t, where F(-t) = tail(t)."""
    return lambda t: mpmath.diff(lambda u: u * tail(u), t)


def sigmoid_slope(t: Any) -> Any:
    return sigmoid_tail(t) * sigmoid_tail(-t)


def around_root(t: Array, value: Array) -> Array:
    """Relative, but absolute where a step crosses zero."""
    return np.asarray(np.maximum(np.abs(value), 0.04 * (t < 1.6)))


def step_tables(
    name: str,
    tail: Function,
    degree: int,
    limit: float,
    multiplies: int,
    cubics: tuple[float, float],
    fast_limit: float,
) -> dict[str, Table]:
    fast = Curve(step(tail), fast_limit, absolute, end=0)
    return {
        f"{name}_slope_32": Piecewise(
            Curve(step(tail), limit, around_root), 32, degree, multiplies=multiplies, centred=True
        ),
        f"{name}_slope_cubics": Cubics(Curve(step(tail), cubics[0], around_root), cubics[1]),
        f"{name}_slope_fast_32": Piecewise(fast, 32, 3),
        f"{name}_slope_fast_8": Piecewise(fast, 8, 5, multiplies=1),
    }


ERF = Curve(mpmath.erf, 3.875, end=1)
ERF_TANH = Curve(lambda t: 1 - 2 * gelu_tanh_tail(mpmath.sqrt(2) * t), 3.625, end=1)
MISH_SLOPE = Curve(mish_slope, 23.625, mish_slope_unit)
ERF_FAST = Curve(mpmath.erf, 3.1875, absolute, end=1)
TANH_FAST = Curve(mpmath.tanh, 6.25, absolute, end=1)
SIGMOID_FAST = Curve(lambda t: 0.5 - sigmoid_tail(t), 11.75, absolute, end=0.5)
SIGMOID_SLOPE_FAST = Curve(sigmoid_slope, 11.75, absolute, end=0)
TANH_SLOPE_FAST = Curve(lambda t: 4 * sigmoid_slope(2 * t), 6.75, absolute, end=0)
SILU_FAST = dip(sigmoid_tail, 14.25)
GELU_FAST = dip(gelu_tail, 4.625)
GELU_TANH_FAST = dip(gelu_tanh_tail, 4.4375)
GELU_SIGMOID_FAST = dip(gelu_sigmoid_tail, 8.125)
ELU_FAST = Curve(lambda t: mpmath.expm1(-t), 11.75, end=-1)
LOG1P_CURVE = Curve(lambda e: (mpmath.log1p(e) - e) / e**2 if e else mpf(-0.5), 1, lambda e, g: (1 + e * g) / e)
SOFTPLUS_FAST = Curve(lambda t: mpmath.log1p(mpmath.exp(-t)), 11.75, absolute, end=0)

TABLES: dict[str, dict[str, Table]] = {
    "exp": {
        "powers_32": Powers(32),
        "powers_8": Powers(8),
        "exp_32": exp_polynomial(32, 2),
        "exp_8": exp_polynomial(8, 3),
        "exp_fast_8": exp_polynomial(8, 2),
        "exp2_fraction": Polynomial(lambda f: 2**f, 0, 1, 4),
        "expm1_curve": Polynomial(expm1_curve, -0.347, 0.347, 4),
    },
    "constants": {
        "ln2": Constant(lambda one: mpmath.log(2 * one)),
        "sqrt2": Constant(lambda one: mpmath.sqrt(2 * one)),
        "inv_sqrt_pi": Constant(lambda one: one / mpmath.sqrt(mpmath.pi)),
        "inv_sqrt_2pi": Constant(lambda one: one / mpmath.sqrt(2 * mpmath.pi)),
        "gelu_linear": Constant(lambda one: mpmath.sqrt(8 * one / mpmath.pi)),
        "gelu_cubic": Constant(lambda one: mpmath.sqrt(8 * one / mpmath.pi) * mpf("0.044715")),
        "gelu_rate": Constant(lambda one: one * mpf("1.702")),
        "selu_scale": Constant(lambda one: one * mpf("1.0507009873554804934")),
        "selu_depth": Constant(lambda one: one * mpf("1.0507009873554804934") * mpf("1.6732632423543772848")),
    },
    "wide": {
        "exp_rough": Series(mpmath.exp, -0.347, 0.347, 6, exact_at_0=True),
        "exp_fine": Series(mpmath.exp, -0.347, 0.347, 11, twofold=1, exact_at_0=True),
        "expm1_curve_rough": Series(expm1_curve, -0.347, 0.347, 6),
        "expm1_curve_plain": Series(expm1_curve, -0.347, 0.347, 10),
        "expm1_curve_twofold": Series(expm1_curve, -0.347, 0.347, 11, twofold=2),
        "expm1_curve_extended": Series(expm1_curve, -0.347, 0.347, 18, twofold=11),
        "atanh_curve_rough": Series(atanh_curve, 0, 0.0295, 3),
        "atanh_curve_plain": Series(atanh_curve, 0, 0.0295, 6),
        "atanh_curve_twofold": Series(atanh_curve, 0, 0.0295, 7, twofold=1),
        "atanh_curve_extended": Series(atanh_curve, 0, 0.0295, 12, twofold=8),
        "tail_ratio_rough": Series(tail_ratio, -1, 25.5 / 34.5, 10),
        "tail_ratio_fine": Series(tail_ratio, -1, 75.5 / 84.5, 22, twofold=3),
        "erf_exponent": Series(
            lambda t: -mpmath.log(mpmath.erfc(t)) / t - 1,
            0,
            6.25,
            22,
            unit=lambda t: mpmath.erf(t) / mpmath.erfc(t) / t,
        ),
        "erfinv_ratio": Series(of_squeezed(erfinv_ratio), -0.75, 0.8162, 35, twofold=4),
        "erfinv_slope": Series(of_squeezed(erfinv_slope), -0.75, 0.8162, 32, twofold=4),
    },
    # At each limit the function already rounds to its end.
    "half": {
        "tanh_f16_32": Piecewise(Curve(mpmath.tanh, 4.625), 32, 3),
        "tanh_f16_8": Piecewise(Curve(mpmath.tanh, 4.625), 8, 4),
        "tanh_bf16_32": Piecewise(Curve(mpmath.tanh, 3.625), 32, 2, multiplies=1),
        "tanh_bf16_8": Piecewise(Curve(mpmath.tanh, 3.625), 8, 3),
        "erf_f16_32": Piecewise(Curve(mpmath.erf, 2.625), 32, 3),
        "erf_f16_8": Piecewise(Curve(mpmath.erf, 2.625), 8, 4),
        "erf_bf16_32": Piecewise(Curve(mpmath.erf, 2.25), 32, 2),
        "erf_bf16_8": Piecewise(Curve(mpmath.erf, 2.25), 8, 3),
        "gelu_f16_32": f16_dip(gelu_tail, 5.875),
        "gelu_tanh_f16_32": f16_dip(gelu_tanh_tail, 5.5),
        "gelu_log_tail_32": log_tail(gelu_tail, 14, 2),
        "gelu_tanh_log_tail_32": log_tail(gelu_tanh_tail, 10.5, 3),
    },
    "softmax": {
        "exp_cubic_32": Polynomial(mpmath.exp, -0.3473 / 32, 0.3473 / 32, 3),
        "exp_cubic_8": Polynomial(mpmath.exp, -0.3473 / 8, 0.3473 / 8, 3),
    },
    "tanh": {
        "tanh_curve": Polynomial(tanh_curve, 0, 0.0301, 1, scale=times_t),
        "tanh_32": Piecewise(Curve(mpmath.tanh, 8.5625, end=1), 32, 4, centred=True),
        "tanh_slope_fast_32": Piecewise(TANH_SLOPE_FAST, 32, 3),
        "tanh_slope_fast_8": Piecewise(TANH_SLOPE_FAST, 8, 5),
        "tanh_fast_32": Piecewise(TANH_FAST, 32, 2, multiplies=2),
        "tanh_fast_8": Piecewise(TANH_FAST, 8, 4),
    },
    "erf": {
        "erf_32": Piecewise(ERF, 32, 3, multiplies=2),
        "erf_8": Piecewise(ERF, 8, 5, multiplies=2, centred=True),
        "erf_fast_32": Piecewise(ERF_FAST, 32, 2, multiplies=1),
        "erf_fast_8": Piecewise(ERF_FAST, 8, 4),
    },
    "sigmoid": {
        "sigmoid_fast_32": Piecewise(SIGMOID_FAST, 32, 2, multiplies=1),
        "silu_fast_32": Piecewise(SILU_FAST, 32, 3),
        "gelu_sigmoid_fast_32": Piecewise(GELU_SIGMOID_FAST, 32, 2, multiplies=2),
    },
    "gelu": {
        "gelu_32": Decay(gelu_tail, 14.5, Powers(32)),
        "gelu_fast_32": Piecewise(GELU_FAST, 32, 2),
        "gelu_fast_8": Piecewise(GELU_FAST, 8, 3, multiplies=1),
        "gelu_tanh_32": Decay(gelu_tanh_tail, 10.875, Powers(32), multiplies=1),
        "gelu_tanh_fast_32": Piecewise(GELU_TANH_FAST, 32, 2),
        "gelu_tanh_fast_8": Piecewise(GELU_TANH_FAST, 8, 3),
    },
    "gelu_slope": {
        **step_tables("gelu", gelu_tail, 7, 7.75, 0, (8, 1 / 64), 5),
        **step_tables("gelu_tanh", gelu_tanh_tail, 7, 6, 1, (7, 5 / 512), 5),
    },
    "sigmoid_slope": {
        "sigmoid_slope_fast_32": Piecewise(SIGMOID_SLOPE_FAST, 32, 2, multiplies=1),
        "sigmoid_slope_fast_8": Piecewise(SIGMOID_SLOPE_FAST, 8, 4),
        **step_tables("silu", sigmoid_tail, 6, 20, 0, (32, 1 / 16), 14.5),
        **step_tables("gelu_sigmoid", gelu_sigmoid_tail, 5, 11.75, 1, (16, 1 / 32), 8.5),
    },
    "gelu_cubics": {
        "gelu_cubics": Cubics(Curve(lambda t: t * gelu_tail(t), 14.375), 5 / 512, bias=64),
        "gelu_tanh_cubics": Cubics(Curve(lambda t: t * gelu_tanh_tail(t), 10.78125), 11 / 2048, bias=64),
    },
    "erfinv": {
        "erfinv_32": Piecewise(Curve(erfinv_ratio, 16), 32, 3, multiplies=2),
        "erfinv_8": Piecewise(Curve(erfinv_ratio, 16), 8, 6, multiplies=2, centred=True),
        "erfinv_slope_32": Piecewise(Curve(erfinv_slope, 16), 32, 4, multiplies=2, centred=True),
        "erfinv_slope_8": Piecewise(Curve(erfinv_slope, 16), 8, 7, multiplies=2, centred=True),
    },
    "erfc": {
        "erfc_32": Decay(mpmath.erfc, 10.125, Powers(32), multiplies=1),
        "erfc_cubics": Cubics(Curve(mpmath.erfc, 10.0625), 7 / 1024, bias=64),
        "normal_tail_cubics": Cubics(Curve(gelu_tail, 14.1875), 5 / 512, bias=64),
    },
    "mish": {
        "mish_slope_32": Piecewise(MISH_SLOPE, 32, 7, multiplies=1, centred=True),
        "mish_slope_cubics": Cubics(MISH_SLOPE, 1 / 16),
    },
    "erf_tanh": {
        "erf_tanh_32": Piecewise(ERF_TANH, 32, 3, multiplies=2),
        "erf_tanh_8": Piecewise(ERF_TANH, 8, 5, multiplies=2, centred=True),
    },
    "log": {
        "atanh_curve": Polynomial(atanh_curve, 0, 0.0405, 2),
    },
    "elu": {
        "elu_fast_32": Piecewise(ELU_FAST, 32, 3),
        "elu_fast_8": Piecewise(ELU_FAST, 8, 4, multiplies=1),
    },
    "softplus": {
        "log1p_curve_32": Piecewise(LOG1P_CURVE, 32, 2),
        "log1p_curve_8": Piecewise(LOG1P_CURVE, 8, 3),
        "softplus_fast_32": Piecewise(SOFTPLUS_FAST, 32, 2),
        "softplus_fast_8": Piecewise(SOFTPLUS_FAST, 8, 4),
    },
}
