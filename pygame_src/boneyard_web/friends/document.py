"""A shared table as JSON, read on the assumption that anyone may have written it."""

import re
from typing import Any

from boneyard.core.levels import LEVELS
from boneyard.core.refusals import SetupError
from boneyard_web.database import schema as check
from boneyard_web.database.schema import read_name
from boneyard_web.friends.deals import commitment_to
from boneyard_web.friends.table import (
    MAX_COUNT,
    MAX_NOTES,
    MAX_PLAYERS,
    MAX_TEXT,
    OPEN,
    Kind,
    Moves,
    Note,
    Player,
    Presence,
    Seating,
    SharedTable,
    Terms,
)
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.seats import MAX_ROUNDS, read_target
from boneyard_web.ui.names import tidy

ID_DIGITS = 16
_MAX_PACKED = 2048  # hexadecimal digits, for the moves of one round


def write_table(table: SharedTable) -> list[object]:
    """Lists and not named values, since a link must hold it."""
    moves = table.moves
    rounds = [f"{packed:x}" for packed in moves.rounds]
    return [*table[:4], [moves.match, moves.earlier, moves.leader, rounds], table.notes]


def read_table(value: Any) -> SharedTable:
    """Checks everything but the legality of the moves, which `merged` checks."""
    terms, players, seating, host_value, moves, notes = check.row(value, "the table", 6)
    terms = _terms(terms)
    table = SharedTable(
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
        check.require(commitment_to(table.value) == terms.commitment, "the host's value")
        check.require(table.is_full and len(seated) > 1, "a chair")
        match = table.moves.match
        check.require(any(player.agreed >= match for player in table.players), "the match")
    return table


def read_digits(value: Any, what: str, digits: int | str = ID_DIGITS) -> str:
    check.require(type(value) is str and bool(re.fullmatch(f"[0-9a-f]{{{digits}}}", value)), what)
    return str(value)


def _count(value: Any, lowest: int = 0) -> int:
    return check.whole(value, "a count", lowest, MAX_COUNT)


def _terms(value: Any) -> Terms:
    table_id, game, size, target, house_rules, host, commitment = check.row(value, "the terms", 7)
    terms = Terms(
        read_digits(table_id, "the table's id"),
        check.token(game, "the game"),
        check.whole(size, "the number of seats", 2, MAX_PLAYERS),
        read_target(target),
        check.each(house_rules, "the house rules", _house_rule, 32),
        read_digits(host, "the host"),
        read_digits(commitment, "the commitment", 32),
    )
    if terms.game not in GAMES:
        raise check.NewerError(f"this release has no game '{terms.game}'")
    try:
        rules = terms.rules
    except SetupError as fault:
        raise check.NewerError(str(fault)) from fault
    check.require((terms.target is None) == (rules.target is None), "the target")
    return terms


def _house_rule(value: Any) -> tuple[str, str]:
    key, name = check.row(value, "a house rule", 2)
    return check.token(key, "a house rule"), check.token(name, "a house rule")


def _player(value: Any) -> Player:
    fields = check.row(value, "a player", 8)
    player_id, person, name, renamings, presence, changes, resigned, agreed = fields
    return Player(
        read_digits(player_id, "a player's id"),
        read_digits(person, "a person's id"),
        tidy(read_name(name)),
        _count(renamings),
        Presence(check.whole(presence, "a player's presence", 0, max(Presence))),
        _count(changes),
        _count(resigned),
        _count(agreed, 1),
    )


def _seating(value: Any, size: int) -> Seating:
    changes, chairs = check.row(value, "the seating", 2)
    listed = check.row(chairs, "the chairs", size)
    return Seating(
        _count(changes), tuple(check.text(each, "a chair", ID_DIGITS) for each in listed)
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
        _count(match, 1),
        check.each(earlier, "the earlier rounds", points, MAX_ROUNDS - 2),
        None if leader is None else check.whole(leader, "the leader", 0, size - 1),
        check.each(rounds, "the rounds", packed, 2),
    )


def _note(value: Any) -> Note:
    number, author, kind, text, about = check.row(value, "a note", 5)
    return Note(
        _count(number, 1),
        read_digits(author, "a note's author"),
        Kind(check.one_of(kind, "a note's kind", list(Kind))),
        check.text(text, "a note's text", MAX_TEXT),
        check.text(about, "whom a note is about", ID_DIGITS),
    )
