"""A shared table as JSON, read on the assumption that anyone may have written it."""

from typing import Any

from boneyard.core.levels import LEVELS
from boneyard_web.database import schema as check
from boneyard_web.database.schema import read_name
from boneyard_web.friends.format_1.deals import commitment_to
from boneyard_web.friends.format_1.table import (
    MAX_NOTES,
    MAX_PLAYERS,
    Moves,
    Note,
    OldTable,
    Player,
    Seating,
)
from boneyard_web.friends.terms import (
    ID_DIGITS,
    MAX_TEXT,
    OPEN,
    Kind,
    Presence,
    read_count,
    read_digits,
    read_terms,
)
from boneyard_web.storage.seats import MAX_ROUNDS
from boneyard_web.ui.names import tidy

_MAX_PACKED = 2048  # hexadecimal digits, for the moves of one round


def write_table(table: OldTable) -> list[object]:
    """Lists and not named values, since a link must hold it."""
    moves = table.moves
    rounds = [f"{packed:x}" for packed in moves.rounds]
    return [*table[:4], [moves.match, moves.earlier, moves.leader, rounds], table.notes]


def read_table(value: Any) -> OldTable:
    """Checks everything but the legality of the moves, which `merged` checks."""
    terms, players, seating, host_value, moves, notes = check.row(value, "the table", 6)
    terms = read_terms(terms)
    table = OldTable(
        terms,
        check.each(players, "the players", _player, MAX_PLAYERS),
        _seating(seating, terms.size),
        "" if host_value == "" else read_digits(host_value, "the host's value", 32),
        Moves() if host_value == "" else _moves(moves, terms.size),
        check.each(notes, "the notes", _note, MAX_NOTES),
    )
    ids = {player.id for player in table.players}
    seated = [chair for chair in table.seating.chairs if chair not in (OPEN, *LEVELS)]
    check.require(len(ids) == len(table.players) and table == table.tidied(), "a player or a note")
    is_sound = len(set(seated)) == len(seated) and terms.host in seated and ids >= set(seated)
    check.require(is_sound, "a chair")
    if table.is_dealt:
        check.require(commitment_to(table.value) == terms.salt, "the host's value")
        check.require(OPEN not in table.seating.chairs and len(seated) > 1, "a chair")
        match = table.moves.match
        check.require(any(player.agreed >= match for player in table.players), "the match")
    return table


def _player(value: Any) -> Player:
    fields = check.row(value, "a player", 8)
    player_id, person, name, renamings, presence, changes, resigned, agreed = fields
    return Player(
        read_digits(player_id, "a player's id"),
        read_digits(person, "a person's id"),
        tidy(read_name(name)),
        read_count(renamings),
        Presence(check.whole(presence, "a player's presence", 0, max(Presence))),
        read_count(changes),
        read_count(resigned),
        read_count(agreed, 1),
    )


def _seating(value: Any, size: int) -> Seating:
    changes, chairs = check.row(value, "the seating", 2)
    listed = check.row(chairs, "the chairs", size)
    return Seating(
        read_count(changes), tuple(check.text(each, "a chair", ID_DIGITS) for each in listed)
    )


def _moves(value: Any, size: int) -> Moves:
    def points(scores: Any) -> tuple[int, ...]:
        by_seat = check.row(scores, "a round's points", size)
        return tuple(check.whole(each, "a score") for each in by_seat)

    def packed(digits: Any) -> int:
        return int(read_digits(digits, "a round", f"1,{_MAX_PACKED}"), 16)

    match, earlier, leader, rounds = check.row(value, "the moves", 4)
    check.require(bool(rounds), "a round")
    return Moves(
        read_count(match, 1),
        check.each(earlier, "the earlier rounds", points, MAX_ROUNDS - 2),
        None if leader is None else check.whole(leader, "the leader", 0, size - 1),
        check.each(rounds, "the rounds", packed, 2),
    )


def _note(value: Any) -> Note:
    number, author, kind, text, about = check.row(value, "a note", 5)
    return Note(
        read_count(number, 1),
        read_digits(author, "a note's author"),
        Kind(check.one_of(kind, "a note's kind", list(Kind))),
        check.text(text, "a note's text", MAX_TEXT),
        check.text(about, "whom a note is about", ID_DIGITS),
    )
