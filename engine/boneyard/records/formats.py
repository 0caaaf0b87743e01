"""Which keys a record has. In format 1 a key that was added since is only a note."""

from boneyard.core.house_rules import BLOCKED
from boneyard.core.rules import AnyRules
from boneyard.games.variants import HOUSE_RULE_KEYS

NEWEST = 2
FIRST_KEYS = ("format", "game", "rules", BLOCKED.key, "players", "leader", "deal", "moves")
ALL_KEYS = tuple(dict.fromkeys((*FIRST_KEYS, *HOUSE_RULE_KEYS, "engine")))
FIRST_RULES = ("classic", "block", "draw", "muggins", "fives", "partners", "scored")


def keys_of(version: int, rules_name: str) -> tuple[str, ...]:
    """Games added since format 1 have no old records to protect, so every key counts there."""
    return FIRST_KEYS if version == 1 and rules_name in FIRST_RULES else ALL_KEYS


def format_for(rules: AnyRules) -> int:
    """The oldest format that has a key for each house rule chosen."""
    return 1 if set(dict(rules.choices)) <= set(keys_of(1, rules.name)) else 2
