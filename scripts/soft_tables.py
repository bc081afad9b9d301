"""Derives the constants of the software doubles, and prints runtime/device/soft/tables.cl.

Usage: python3 scripts/soft_tables.py > runtime/device/soft/tables.cl   (needs mpmath)
"""

import textwrap
from collections.abc import Callable

from mpmath import mp, mpf

mp.prec = 1400
TOLERANCE = mpf(2) ** -63
TINY = mpf(2) ** -80  # stands for 0, where some of the formulas are 0 / 0


def constant(name: str, value: mpf) -> str:
    scale = int(mp.floor(mp.log(abs(value), 2))) - 63
    digits = int(mp.nint(abs(value) / mpf(2) ** scale))
    sign = "true" if value < 0 else "false"
    return f"#define CUTOCL_{name} cutocl_real_make({digits:#x}UL, {scale}, {sign})"


def table(comment: str, declaration: str, numbers: list[str]) -> str:
    rows = textwrap.fill(", ".join(numbers), 98, initial_indent="    ", subsequent_indent="    ")
    return f"// {comment}\nstatic __constant {declaration}[] = {{\n{rows}}};"


def polynomial(name: str, formula: str, f: Callable[[mpf], mpf], low: float, high: float) -> str:
    """The shortest Chebyshev fit within the tolerance, as cutocl_real_polynomial reads it."""

    def off_zero(t: mpf) -> mpf:
        return f(t if abs(t) > TINY else TINY)

    with mp.workprec(400):
        fits = (mp.chebyfit(off_zero, [low, high], count, error=True) for count in range(6, 40))
        coefficients = next(fit for fit, error in fits if error < TOLERANCE)
        fixed = [int(mp.nint(c * 2**62)) for c in coefficients]
    assert all(abs(n) < 2**63 for n in fixed), name
    comment = f"{formula}, for t from {low:.3g} to {high:.3g}."
    return table(comment, f"long cutocl_{name}_table", [str(len(fixed)), *map(hex, fixed)])


def of_square(name: str, formula: str, f: Callable[[mpf], mpf], high: float) -> str:
    return polynomial(name, f"{formula} with t = x^2", lambda t: f(mp.sqrt(t)), 0, high)


def scaled_erfc(t: mpf) -> mpf:
    x = 4 * (1 + t) / (1 - t)
    return mp.erfc(x) * mp.exp(x * x) * (x + 4) / 4


def stirling(r: mpf) -> mpf:
    x = 1 / r
    return (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2) * x


def chunks() -> list[str]:
    ln2_high = mp.floor(mp.ln2 * 2**40) / 2**40
    words = [int(2 / mp.pi * 2 ** (64 * i)) % 2**64 for i in range(20)]
    return [
        "// The constants of the software doubles. scripts/soft_tables.py writes this file.",
        constant("PI", mp.pi),
        constant("TAN_PI_8", mp.tan(mp.pi / 8)),
        constant("LOG2_E", 1 / mp.ln2),
        constant("LOG10_E", 1 / mp.ln10),
        constant("LN2", mp.ln2),
        "// Short, so that its product with an exponent is exact.\n"
        + constant("LN2_HIGH", ln2_high),
        constant("LN2_LOW", mp.ln2 - ln2_high),
        "// (log(2 pi) - 1) / 2\n" + constant("STIRLING_TERM", (mp.log(2 * mp.pi) - 1) / 2),
        table(
            "2 / pi, from its whole part on.", "ulong cutocl_two_over_pi_table", [*map(hex, words)]
        ),
        polynomial("expm1", "(e^t - 1) / t", lambda t: mp.expm1(t) / t, -0.36, 0.36),
        of_square("atanh", "(atanh(x) - x) / x^3", lambda x: (mp.atanh(x) - x) / x**3, 0.03),
        of_square("sin", "sin(x) / x", mp.sinc, 0.62),
        of_square("cos", "cos(x)", mp.cos, 0.62),
        of_square("atan", "atan(x) / x", lambda x: mp.atan(x) / x, 0.172),
        of_square("erf", "erf(x) / x", lambda x: mp.erf(x) / x, 0.25),
        polynomial(
            "erfc",
            "erfc(x) e^(x^2) (x + 4) / 4 with t = (x - 4) / (x + 4)",
            scaled_erfc,
            -0.78,
            0.78,
        ),
        polynomial(
            "log_gamma",
            "log(gamma(2 + t)) / t",
            lambda t: mp.loggamma(2 + t) / t,
            -0.5,
            0.5,
        ),
        of_square("stirling", "Stirling's series for log(gamma(1 / x)), over x,", stirling, 1 / 64),
    ]


if __name__ == "__main__":
    print("\n\n".join(chunks()))
