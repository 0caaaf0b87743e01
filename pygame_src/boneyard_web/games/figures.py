"""The coach's figures: points in a game for points, and in any other a share of the chance."""

from boneyard.core.rules import AnyRules
from boneyard_web.ui.text import _, figures

_FINE = 12  # with a target up to this, a tenth of a point matters


def rounded(rules: AnyRules, worth: float) -> float:
    """As it is shown, so that the difference of two figures is the one that a player would find."""
    return round(worth, _decimals(rules) + (0 if rules.is_for_points else 2))


def amount(rules: AnyRules, worth: float, *, with_sign: bool = False, is_fine: bool = False) -> str:
    """As in "12 pts" or "12%". One that `is_fine` has another decimal."""
    decimals, sign = _decimals(rules) + is_fine, "exceptZero" if with_sign else "auto"
    if not rules.is_for_points:
        return figures(worth, style="percent", minimumFractionDigits=decimals, signDisplay=sign)
    shown = round(worth, decimals) + 0.0  # so that there is no minus zero
    points = figures(shown, minimumFractionDigits=decimals, signDisplay=sign)
    if abs(shown) == 1 and not decimals:
        return _("{points} pt", points=points)
    return _("{points} pts", points=points)


def standing(rules: AnyRules, worth: float) -> str:
    """A lead, with its sign, or a chance."""
    return amount(rules, worth, with_sign=rules.is_for_points)


def _decimals(rules: AnyRules) -> int:
    is_short = not rules.goal.counts_rounds and (rules.target or 0) <= _FINE
    return int(rules.is_for_points and is_short)
