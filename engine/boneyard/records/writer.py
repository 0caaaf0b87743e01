"""The one form in which a record is written."""

from boneyard.core.round import AnyRound
from boneyard.core.tiles import spell
from boneyard.games.variants import find_rules
from boneyard.records.formats import FIRST_RULES, format_for


def write_round(played: AnyRound) -> str:
    if not all(played.deal):
        raise ValueError("a record needs the whole deal, and some of this one is face down")
    rules = played.rules
    version, usual = format_for(rules), find_rules(rules.game, rules.name)
    omits_players = rules.players == usual.players == 2 and rules.name in FIRST_RULES
    fields = {
        "format": version if version > 1 else None,
        "game": rules.game,
        "rules": rules.name,
        "players": None if omits_players else rules.players,
        **dict(rules.choices),
        "engine": rules.engine,
        "leader": played.leader,
        "deal": " ".join(map(spell, played.deal)),
        "moves": " ".join(map(str, played.moves)),
    }
    return "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
