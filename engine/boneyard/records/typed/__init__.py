"""Records as people type and save them. They are tidied here, and read by the strict reader."""

from boneyard.core.round import AnyRound
from boneyard.records import reader
from boneyard.records.reader import Entry
from boneyard.records.typed.fields import read_fields
from boneyard.records.typed.moves import tidy_deal, tidy_moves
from boneyard.records.typed.notes import check_no_lost_key, check_no_lost_move
from boneyard.records.typed.values import tidy_values


def read_typed(source: str | bytes) -> AnyRound:
    fields, notes = read_fields(source)
    values = tidy_values(fields)
    reader.check_keys(values)
    check_no_lost_key(notes, fields)
    rules = reader.read_rules(values)
    moves = fields.get("moves", Entry(0, ""))
    played = reader.deal(rules, values, tidy_deal(fields["deal"], rules))
    played = reader.replay(played, tidy_moves(moves, rules))
    check_no_lost_move(notes, moves, played)
    return played
