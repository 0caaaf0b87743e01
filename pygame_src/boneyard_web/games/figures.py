"""A chance or a lead in points, whichever the game is played for, in few words."""

from boneyard.core.rules import AnyRules
from boneyard_web.ui.text import _, figures
from boneyard_web.ui.widgets import percent

_FINE = 12  # with a target up to this, a tenth of a point matters


def points_of(
    rules: AnyRules, points: float, *, with_sign: bool = False, is_fine: bool = False
) -> str:
    is_fine |= _has_tenths(rules)
    shown = round(points, is_fine) + 0.0  # so that there is no minus zero
    sign = "exceptZero" if with_sign else "auto"
    return figures(shown, minimumFractionDigits=int(is_fine), signDisplay=sign)


def rounded(rules: AnyRules, points: float) -> float:
    return round(points, _has_tenths(rules))


def in_short(
    rules: AnyRules, worth: tuple[float, float], *, with_sign: bool = False, is_fine: bool = False
) -> str:
    chance, points = worth
    if rules.is_for_points:
        return _(
            "{points} pts", points=points_of(rules, points, with_sign=with_sign, is_fine=is_fine)
        )
    return percent(chance, with_sign=with_sign)


def _has_tenths(rules: AnyRules) -> bool:
    return not rules.goal.counts_rounds and (rules.target or _FINE + 1) <= _FINE
