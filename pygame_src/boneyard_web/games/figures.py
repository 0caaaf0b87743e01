"""A chance or a lead in points, whichever the game is played for, in few words."""

from boneyard.core.rules import AnyRules
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import percent, signed

_FINE = 12  # with a target up to this, a tenth of a point matters


def points_of(
    rules: AnyRules, points: float, *, with_sign: bool = False, is_fine: bool = False
) -> str:
    is_fine |= _has_tenths(rules)
    shown = round(points, is_fine) + 0.0  # so that there is no minus zero
    return f"{shown:{'+' if with_sign and shown else ''}.{is_fine:d}f}".replace("-", "−")


def rounded(rules: AnyRules, points: float) -> float:
    return round(points, _has_tenths(rules))


def in_short(
    rules: AnyRules, figures: tuple[float, float], *, with_sign: bool = False, is_fine: bool = False
) -> str:
    chance, points = figures
    if rules.is_for_points:
        return _(
            "{points} pts", points=points_of(rules, points, with_sign=with_sign, is_fine=is_fine)
        )
    return signed_percent(chance) if with_sign else percent(chance)


def signed_percent(chance: float) -> str:
    return _("{percent}%", percent=signed(round(100 * chance)))


def _has_tenths(rules: AnyRules) -> bool:
    return not rules.goal.counts_rounds and (rules.target or _FINE + 1) <= _FINE
