"""What a table has agreed on, in words."""

from boneyard.core.rules import AnyRules
from boneyard_web.ui.text import _, ngettext


def length_in_words(rules: AnyRules, target: int) -> str:
    if rules.goal.counts_rounds:
        return ngettext("{count} round", "{count} rounds", target)
    return _("Playing to {target}", target=target)


def progress_in_words(rules: AnyRules, number: int, target: int) -> str:
    """In the round of that number."""
    if rules.goal.counts_rounds:
        return _("Round {number} of {target}", number=number, target=target)
    return _("Round {number}, to {target}", number=number, target=target)


def house_rules_in_words(rules: AnyRules) -> list[str]:
    """Those that are not as usual."""
    changed = (rule for rule in rules.house_rules if rule.key in dict(rules.choices))
    return [_("{rule}: {choice}", rule=r.label, choice=rules.choice_of(r).label) for r in changed]
