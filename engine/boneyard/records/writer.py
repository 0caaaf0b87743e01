"""The one form in which a record is written."""

from boneyard.core.round import AnyRound
from boneyard.core.tiles import spell
from boneyard.games.variants import find_rules


def write_round(played: AnyRound) -> str:
    rules = played.rules
    is_for_two = rules.players == find_rules(rules.game, rules.name).players == 2
    fields = {
        "game": rules.game,
        "rules": rules.name,
        **dict(rules.choices),
        "players": None if is_for_two else rules.players,
        "leader": played.leader,
        "deal": " ".join(map(spell, played.deal)),
        "moves": " ".join(map(str, played.moves)),
    }
    return "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
