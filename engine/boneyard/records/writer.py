"""The one form in which a record is written."""

from boneyard.core.round import AnyRound
from boneyard.core.tiles import spell


def write_round(played: AnyRound) -> str:
    rules = played.rules
    fields = {
        "game": rules.game,
        "rules": rules.name,
        **dict(rules.choices),
        "players": None if rules.players == 2 else rules.players,
        "leader": played.leader,
        "deal": " ".join(map(spell, played.deal)),
        "moves": " ".join(map(str, played.moves)),
    }
    return "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
