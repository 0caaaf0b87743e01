"""The strict reader, which knows only the form that the writer writes.

Saved games are read with this alone. What people type is first put into that form by `typed`.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from boneyard.core.deals import check_leader
from boneyard.core.moves import Action
from boneyard.core.notation import is_number, read_move
from boneyard.core.phrases import Phrase, excerpt, phrase
from boneyard.core.refusals import NotationError, RecordError, RefusalError, SetupError
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile
from boneyard.games.variants import HOUSE_RULE_KEYS, find_rules
from boneyard.records.formats import ALL_KEYS, NEWEST

MAX_BYTES = 64 * 1024

AT_LINE = phrase("line {line}: {reason}")
AT_MOVE = phrase("line {line}, move {number}: {reason}")
AT_TILE = phrase("line {line}, tile {number} of the deal: {reason}")


class Entry(NamedTuple):
    """A key's value, a tile of the deal or a move, and where it was found."""

    line: int
    text: str


def read_round(text: str) -> AnyRound:
    values: dict[str, Entry] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        key, _, value = line.partition(":")
        with located(AT_LINE, number):
            if key not in ALL_KEYS or key in values:
                raise NotationError(phrase("{text} has no place in a record", text=excerpt(line)))
        values[key] = Entry(number, value.strip())
    check_keys(values)

    def words(key: str) -> list[Entry]:
        line, value = values.get(key, Entry(0, ""))
        return [Entry(line, word) for word in value.split()]

    return replay(deal(read_rules(values), values, words("deal")), words("moves"))


@contextmanager
def located(place: Phrase, line: int, number: int = 0) -> Iterator[None]:
    """Say where in the record a refusal arose."""
    try:
        yield
    except RefusalError as fault:
        raise RecordError(place.given(line=line, number=number, reason=fault.reason)) from fault


def check_keys(values: Mapping[str, Entry]) -> None:
    if entry := values.get("format"):
        with located(AT_LINE, entry.line):
            _check_format(_number(entry))
    for key in ("game", "deal"):
        if key not in values:
            raise RecordError(phrase("the record has no '{key}:' line", key=key))


def read_rules(values: Mapping[str, Entry]) -> AnyRules:
    with located(AT_LINE, values["game"].line):
        rules = find_rules(values["game"].text)
    if entry := values.get("rules"):
        with located(AT_LINE, entry.line):
            rules = find_rules(rules.game, entry.text)
    choices: dict[str, str] = {}
    for key in filter(values.__contains__, HOUSE_RULE_KEYS):
        with located(AT_LINE, values[key].line):
            choices[key] = values[key].text
            rules = rules.at_table(**choices)
    if entry := values.get("players"):
        with located(AT_LINE, entry.line):
            rules = rules.at_table(_number(entry), **choices)
    if entry := values.get("engine"):
        with located(AT_LINE, entry.line):
            rules = rules.with_engine(_number(entry))
    return rules


def deal(rules: AnyRules, values: Mapping[str, Entry], tiles: Iterable[Entry]) -> AnyRound:
    leader = None
    if entry := values.get("leader"):
        with located(AT_LINE, entry.line):
            check_leader(rules, leader := _number(entry))
    order: list[Tile] = []
    strays = []
    # Twice the set is enough to say what is wrong with a deal that runs on.
    for number, (line, word) in enumerate(islice(tiles, 2 * len(rules.tiles)), start=1):
        with located(AT_TILE, line, number):
            tile = _read_tile(word, rules)
        if tile in order or tile not in rules.tiles:
            strays.append(line)
        order.append(tile)
    with located(AT_LINE, strays[0] if strays else values["deal"].line):
        return Round.dealt(rules, order, leader)


def replay(played: AnyRound, moves: Iterable[Entry]) -> AnyRound:
    for number, (line, word) in enumerate(moves, start=1):
        with located(AT_MOVE, line, number):
            played = played.after(played.parse(word))
    return played


def _read_tile(word: str, rules: AnyRules) -> Tile:
    written = read_move(word, rules.shape)
    if isinstance(written, Action) or written.place:
        raise NotationError(phrase("{word} is a move, not a tile", word=excerpt(word)))
    return tuple(sorted(written.numbers))


def _number(entry: Entry) -> int:
    if not is_number(entry.text):
        raise NotationError(phrase("{word} is not a whole number", word=excerpt(entry.text)))
    return int(entry.text)


def _check_format(version: int) -> None:
    if version > NEWEST:
        reason = phrase("format {version} is newer than this release, which reads up to {newest}")
        raise SetupError(reason.given(version=version, newest=NEWEST))
    if version < 1:
        raise SetupError(phrase("there is no format {version}", version=version))
