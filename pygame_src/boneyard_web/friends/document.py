"""A shared table as JSON, read on the assumption that anyone may have written it."""

import re
from typing import Any

from boneyard.core.levels import LEVELS
from boneyard.core.refusals import SetupError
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
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saved_game import MAX_ROUNDS, read_target
from boneyard_web.ui.names import tidy

ID_DIGITS = 16
_MAX_PACKED = 2048  # hexadecimal digits, for the moves of one round


def write_table(table: SharedTable) -> list[object]:
    """Lists and not named values, since a link must hold it."""
    moves = table.moves
    rounds = [f"{packed:x}" for packed in moves.rounds]
    return [*table[:4], [moves.match, moves.earlier, moves.leader, rounds], table.notes]


def read_table(value: Any) -> SharedTable:
    """All but the moves' legality is checked, which is for `merged`."""
    terms, players, seating, hosts, moves, notes = _row(value, 6, "the table")
    terms = _terms(terms)
    table = SharedTable(
        terms,
        check.each(players, "the players", _player, MAX_PLAYERS),
        _seating(seating, terms.size),
        "" if hosts == "" else read_digits(hosts, "the host's value", 32),
        Moves() if hosts == "" else _moves(moves, terms.size),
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


def _row(value: Any, length: int, what: str) -> list[Any]:
    check.require(type(value) is list and len(value) == length, what)
    return list(value)


def _count(value: Any, lowest: int = 0) -> int:
    return check.whole(value, "a count", lowest, MAX_COUNT)


def _terms(value: Any) -> Terms:
    table_id, game, size, target, house_rules, host, commitment = _row(value, 7, "the terms")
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
    key, name = (check.token(word, "a house rule") for word in _row(value, 2, "a house rule"))
    return key, name


def _player(value: Any) -> Player:
    own, person, name, renamings, presence, changes, resigned, agreed = _row(value, 8, "a player")
    return Player(
        read_digits(own, "a player's id"),
        read_digits(person, "a person's id"),
        tidy(read_name(name)),
        _count(renamings),
        Presence(check.whole(presence, "a player's presence", 0, max(Presence))),
        _count(changes),
        _count(resigned),
        _count(agreed, 1),
    )


def _seating(value: Any, size: int) -> Seating:
    changes, chairs = _row(value, 2, "the seating")
    listed = _row(chairs, size, "the chairs")
    return Seating(
        _count(changes), tuple(check.text(each, "a chair", ID_DIGITS) for each in listed)
    )


def _moves(value: Any, size: int) -> Moves:
    def points(row: Any) -> tuple[int, ...]:
        return tuple(check.whole(each, "a score") for each in _row(row, size, "a round's points"))

    def packed(digits: Any) -> int:
        return int(read_digits(digits, "a round", f"1,{_MAX_PACKED}"), 16)

    match, earlier, leader, rounds = _row(value, 4, "the moves")
    check.require(bool(rounds), "a round")
    return Moves(
        _count(match, 1),
        check.each(earlier, "the earlier rounds", points, MAX_ROUNDS - 2),
        None if leader is None else check.whole(leader, "the leader", 0, size - 1),
        check.each(rounds, "the rounds", packed, 2),
    )


def _note(value: Any) -> Note:
    number, author, kind, text, about = _row(value, 5, "a note")
    return Note(
        _count(number, 1),
        read_digits(author, "a note's author"),
        Kind(check.one_of(kind, "a note's kind", list(Kind))),
        check.text(text, "a note's text", MAX_TEXT),
        check.text(about, "whom a note is about", ID_DIGITS),
    )
