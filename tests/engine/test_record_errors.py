"""A bad record is refused with its place and its cause, and never with another exception."""

import random
from itertools import islice

import pytest

from boneyard import read_record
from boneyard.core.refusals import RecordError
from boneyard.records.reader import MAX_BYTES
from boneyard.records.writer import write_round
from tests.engine.tables import GAMES, TABLES, random_game

BONES = GAMES["a loss costs no bonus of either side"]["record"]
SETUP = BONES.split("moves:")[0]
TRIANGLES = GAMES["triangles, won"]["record"].split("moves:")[0]
NO_RULES = BONES.replace("rules: classic\n", "")

FAULTS = [
    ("", "the record is empty"),
    ("hello", "no 'game:' line"),
    (bytes(range(256)), "no 'game:' line"),
    ("game: dominoes", "no 'deal:' line"),
    (BONES.replace("dominoes", "chess"), "line 1: there is no game 'chess': choose dominoes or"),
    (BONES.replace("classic", "scored"), "line 2: dominoes has no rules 'scored'"),
    ("format: 3\ngame: go", "line 1: format 3 is newer than this release"),
    ("format: 0\n" + BONES, "line 1: there is no format 0"),
    (BONES + BONES, "line 5: 'game' was already given on line 1"),
    (BONES + "players: 3", "line 5: Dominoes is for 2 players, not 3"),
    (BONES + "players: Ann, Bob", "line 5: 'ann, bob' is not a whole number"),
    (BONES + "leader: 2", "line 5: the leader is a seat from 0 to 1, not 2"),
    (TRIANGLES + "leader: 0", "line 4: Delta-Ominos has no leader"),
    (BONES + "blocked: never", "line 5: Dominoes has no blocked rule 'never'"),
    (SETUP.replace(" 1-1", ""), "line 3: the deal is not the whole set of 28: 1-1 is missing"),
    (SETUP.replace(" 1-1", "\n\n3-3"), "line 5: .*3-3 is dealt more than once; 1-1 is missing"),
    (SETUP.replace("1-1", "7-1"), "line 3: .*1-7 is not in the set"),
    (SETUP.replace(" 1-1", "\n1-"), "line 4, tile 28 of the deal: '1-' is not a tile"),
    (SETUP.replace("1-1", "draw"), "line 3, tile 28 of the deal: 'draw' is a move"),
    (SETUP + "moves: 6-6\n\n# why\n6-5", "line 7, move 2: 5-6 is not in your hand"),
    (SETUP + "moves: 6-6\r\n6-", "line 5, move 2: '6-' is not a tile such as 3-5"),
    (SETUP + "moves: 6-6\r\r\n6-", "line 5, move 2"),
    (SETUP + "moves: 6-6 6-7", "line 4, move 2: there is no 6-7"),
    (SETUP + "moves: 6-6 6-3-3", "line 4, move 2: '6-3-3' is not a tile"),
    (SETUP + "moves: 6663", "line 4, move 1: '6663' is not a tile"),
    (SETUP + "moves: 6-6 6-3@X", "line 4, move 2: 'x' is not an arm"),
    (SETUP + "moves: 6-6 6-3@", "line 4, move 2: the @ after '6-3' needs an arm"),
    (SETUP + "moves: 6-6 6-3@N", "line 4, move 2: the north arm is not open"),
    (SETUP + "moves: 6-6@W", "line 4, move 1: the opening bone joins no arm"),
    (SETUP + "moves: 1. 6-6 3. 6-3", "line 4, move 2: it is numbered 3"),
    (SETUP + "moves: 6-6 63. 3-3", "line 4, move 2: it is numbered 63"),
    (SETUP + "moves: 66 63 33 61 32 14 25 40 51 10. 01", "move 10: '10.' may be a move number"),
    (BONES + "pass", "line 5, move 24: the game is over"),
    (TRIANGLES + "moves: draw 0-0-0@1", "line 4, move 2: the @ after '0-0-0' needs a cell"),
    (TRIANGLES + "moves: 3-5", "line 4, move 1: '3-5' is not a tile such as 1-3-5"),
    # Each of these would otherwise be read as a different game.
    (BONES + "block: highest", "line 5: .*Is it 'blocked: highest'"),
    ("blocked highest\n" + BONES, "line 1: .*Is it 'blocked: highest'"),
    (BONES + "house rule: highest", "line 5: .*Is it 'blocked: highest'"),
    ("Rule: draw\n" + NO_RULES, "line 1: .*Is it 'rules: draw'"),
    (NO_RULES + "rlues: muggins", "line 4: .*Is it 'rules: muggins'"),
    (NO_RULES + "variant: fives", "line 4: .*Is it 'rules: fives'"),
    (BONES + "player: 4", "line 5: .*Is it 'players: 4'"),
    (BONES + "leeder: 0", "line 5: .*Is it 'leader: 0'"),
    (BONES.replace("moves", "mvoes"), "line 4, move 1: .* is not under 'moves:'"),
    (SETUP + "moves: 6-6\nnote: nice\n2. 6-3", "line 6, move 2: .* is not under 'moves:'"),
    (SETUP + "moves:\nAnn: 6-6\nBob: 6-3", "line 5, move 1: .* is not under 'moves:'"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_is_named_and_placed(text, message):
    with pytest.raises(RecordError, match=message):
        read_record(text)


def test_a_triangle_needs_its_cell():
    with pytest.raises(RecordError, match="line 4, move 1: a triangle needs its cell"):
        read_record(f"{TRIANGLES}moves: {TRIANGLES.split('deal: ')[1][:5]}")


def test_the_limit_is_64_kb_of_bytes():
    fullest = BONES + "#" * (64 * 1024 - len(BONES))
    assert read_record(fullest).record() == BONES
    for text in (fullest + "#", fullest[:-1] + "é", fullest.encode() + b"#"):
        with pytest.raises(RecordError, match="at most 64 KB"):
            read_record(text)


@pytest.mark.parametrize(
    "filler", [" ", "\n", "(", "-", "1", "1 ", "1.", "66 ", "a", "\u0315\u0300"]
)
@pytest.mark.parametrize("start", ["", SETUP, SETUP + "moves: 6-6 6-3@", SETUP + "moves: [6"])
def test_the_longest_nonsense_gets_a_short_message(start, filler):
    repeats = (MAX_BYTES - len(start) - 1) // len(filler.encode())
    with pytest.raises(RecordError) as refused:
        read_record(start + filler * repeats + "?")
    assert len(str(refused.value)) < 200


def mutated(text, source):
    scraps = [*"0123456789-@,.:#[]() \n\r\0\ud800²٣İ½", "draw", "pass", "@W", "9" * 5000, "deal:"]
    scraps += ["\nleader: 1\n", "\nplayers: 3\n", "\nblocked: highest\n", "\nx: "]
    for _ in range(source.randint(1, 3)):
        start = source.randrange(len(text) + 1)
        end = start + source.choice([0, 0, 1, 1, 4, 30, len(text)])
        middle = source.choice(["", text[start:end] * 2, *source.sample(scraps, 3)])
        text = text[:start] + middle + text[end:]
    if source.random() < 0.8:
        return text
    return text.encode(source.choice(["utf-8", "utf-16"]), "replace")[source.randrange(2) :]


@pytest.mark.parametrize("name", TABLES)
def test_an_altered_record_is_a_game_or_a_record_error(name, effort):
    source = random.Random(name)
    record = write_round([*islice(random_game(TABLES[name], 1), 25)][-1])
    for _ in range(effort(30, 120)):
        try:
            game = read_record(mutated(record, source))
        except RecordError:
            continue
        assert read_record(game.record()).record() == game.record()


def test_a_record_cut_off_anywhere_is_a_game_or_a_record_error():
    for end in range(len(BONES)):
        try:
            game = read_record(BONES[:end])
        except RecordError:
            continue
        assert BONES.startswith(game.record().strip())
