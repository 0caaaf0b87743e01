"""The first release's saved games and choices, in the form that format 2 gave them."""

from boneyard.records.reader import read_round
from boneyard_web.database import schema as check
from boneyard_web.database.schema import Document
from boneyard_web.storage.seats import MAX_ROUNDS, read_record_text


def saved_game(old: Document) -> Document:
    """It had the record of every round, and did not say whose game it was."""
    records = check.each(old.get("records"), "the rounds", read_record_text, MAX_ROUNDS)
    salts = check.each(old.get("salts"), "the salts", check.token)
    check.require(0 < len(records) == len(salts), "a round")
    *earlier, current = map(read_round, records)
    for played in earlier:
        alike = played.rules.at_table() == current.rules.at_table()
        alike = alike and played.rules.players == current.rules.players
        check.require(alike and played.outcome is not None, "an earlier round")
    return old | {
        "records": [records[-1]],
        "salts": [salts[-1]],
        "earlier": list(map(list, zip(*(played.points for played in earlier), strict=True))),
        "owner": None,
        "order": old.get("when"),
        "most_moves": len(current.steps),
        "changes": 0,
    }
