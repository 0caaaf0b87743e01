"""What a table has agreed on, in words."""

from boneyard.core.rules import AnyRules
from boneyard_web.ui.text import _, ngettext, say


def length_in_words(rules: AnyRules, target: int) -> str:
    if rules.goal.counts_rounds:
        return ngettext("{count} round", "{count} rounds", target)
    return _("Playing to {target}", target=target)


def progress_in_words(rules: AnyRules, number: int, target: int) -> str:
    if rules.goal.counts_rounds:
        return _("Round {number} of {target}", number=number, target=target)
    return _("Round {number}, to {target}", number=number, target=target)


def house_rules_in_words(rules: AnyRules) -> list[str]:
    """Only those that differ from the usual rules."""
    choices = map(rules.choice_of, rules.house_rules)
    return [say(choice.in_words) for choice in choices if choice.in_words]
