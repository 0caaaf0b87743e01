"""A record reads the same however it was typed or saved."""

import codecs
import re
import textwrap

import pytest

from boneyard import new_game, read_record
from tests.engine.tables import GAMES

BONES = GAMES["blocked: highest, lighter hand"]["record"]
TRIANGLES = GAMES["widest board"]["record"]
TILE = re.compile(r"(?<![\d,@-])\d(?:-\d)+")


def tiles_as(joiner, before="", after=""):
    return lambda text: TILE.sub(lambda t: before + t[0].replace("-", joiner) + after, text)


def moves_as(rewrite):
    def respell(text):
        setup, moves = text.split("moves: ")
        return f"{setup}moves: {rewrite(moves.split())}\n"

    return respell


def numbered(form, joiner=" ", every=1):
    return moves_as(
        lambda moves: joiner.join(
            form.format(start // every + 1, " ".join(moves[start : start + every]))
            for start in range(0, len(moves), every)
        )
    )


def lines_as(form):
    return lambda text: "".join(form.format(line) + "\n" for line in text.splitlines())


def deal_reversed(text):
    return re.sub(r"deal:.*", lambda line: TILE.sub(lambda t: t[0][::-1], line[0]), text)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 30) for line in text.splitlines())


SPELLINGS = {
    "capitals": str.upper,
    "title case": str.title,
    "no space after a key": lambda text: text.replace(": ", ":"),
    "wide spacing": lambda text: text.replace(" ", " \t ").replace(":", " :"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "equals signs": lambda text: text.replace(":", " ="),
    "slashes": tiles_as("/"),
    "bars": tiles_as("|"),
    "colons": tiles_as(":"),
    "brackets": tiles_as("|", "[", "]"),
    "round brackets": tiles_as(", ", "(", ")"),
    "spaced dashes": tiles_as(" - "),
    "digits alone": tiles_as(""),
    "en dashes": lambda text: text.replace("-", "–"),
    "minus signs": lambda text: text.replace("-", "−"),
    "full width": lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}),
    "spaced cells": lambda text: re.sub(r"@(-?\d+),(-?\d+)", r" @ (\1, \2)", text),
    "dealt highest first": deal_reversed,
    "commas": moves_as(", ".join),
    "bare commas": moves_as(",".join),
    "semicolons": moves_as("; ".join),
    "arrows": moves_as(" ->\n".join),
    "a move to a line": moves_as(lambda moves: "\n" + "\n".join(moves)),
    "a bullet to a move": moves_as(lambda moves: "".join(f"\n- {move}" for move in moves)),
    "a final full stop": lambda text: text.strip() + ".",
    "digits and a final full stop": lambda text: tiles_as("")(text).strip() + ".",
    "move numbers": numbered("{}. {}"),
    "tight move numbers": numbered("{}.{}", ","),
    "numbered lines": numbered("{}) {}", "\n"),
    "numbers with colons": numbered("{}: {}", "\n"),
    "padded numbers": numbered("{:02}. {}"),
    "numbered pairs": numbered("{}. {}", every=2),
    "numbered digits": lambda text: numbered("{}. {}")(tiles_as("")(text)),
    "numbered pairs of digits": lambda text: numbered("{}. {}", every=2)(tiles_as("")(text)),
    "pick": lambda text: text.replace("draw", "pick"),
    "wrapped": wrapped,
    "wrapped inside tiles": lambda text: re.sub(r"([-,])", r"\1\n", text),
    "one line": lambda text: text.replace("\n", " "),
    "blank lines": lines_as("\n{}\n"),
    "indented": lines_as("    {}  "),
    "comments": lines_as("# moves: 0-0\n{} # rules: block"),
    "a title": lambda text: "Friday's game: Zoë v 李\nRules of the house\n=====\n\n" + text,
    "notes": lambda text: f"name: x\ndealer: Ann\nplayer 1: Bob\n{text}result: 1-0\ndate: 12/25",
    "keys in any order": lambda text: "\n".join(reversed(text.splitlines())),
    "a format": lambda text: "format: 1\nplayers: two\n" + text,
    "no rules": lambda text: text.replace("rules: classic\n", ""),
    "the games' titles": lambda text: text.replace("deltas", "Delta-Ominos"),
    "quoted in mail": lines_as("> {}"),
    "fenced in chat": lambda text: f"```text\n{text}```\n---\n",
    "bold keys": lambda text: re.sub(r"(\w+:)", r"**\1**", text),
    "a spreadsheet's column": lines_as('"{}",,'),
    "a terminal's colours": lines_as("\x1b[32m{}\x1b[0m"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a mark in text": lambda text: "\ufeff" + text,
    "UTF-8": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "a mark and a stray byte": lambda text: text.encode("utf-8-sig") + b"# caf\xe9",
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: f"李\n{text}".encode("utf-16-le"),
    "UTF-16 with no mark, and dashes": lambda text: f"“Friday”\n{text}".replace("-", "–").encode(
        "utf-16-le"
    ),
    "UTF-16, big, with no mark, and dashes": lambda text: f"Партия\n{text}".replace(
        "-", "–"
    ).encode("utf-16-be"),
    "UTF-16, big, with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: f"Zoë\n{text}".replace("-", "–").encode("cp1252"),
}


@pytest.mark.parametrize("record", [BONES, TRIANGLES], ids=["bones", "triangles"])
@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_reads_as_the_same_game(name, record):
    assert read_record(SPELLINGS[name](record)).record() == record


def test_bones_as_pictures_or_as_a_word_processors_fractions():
    pictures = TILE.sub(lambda t: chr(0x1F031 + 7 * int(t[0][0]) + int(t[0][2])), BONES)
    fractions = BONES.replace("1-2", "½").replace("3-4", "¾")
    assert read_record(pictures).record() == read_record(fractions).record() == BONES


def test_a_bone_that_fits_one_way_is_read_in_either_order():
    case = GAMES["longest chain"]
    setup, moves = case["record"].split("moves: ")
    turned = [
        move if move[::-1] in legal or move.isalpha() else move[::-1]
        for move, legal in zip(moves.split(), case["legal"], strict=True)
    ]
    assert turned != moves.split()
    assert read_record(f"{setup}moves: {' '.join(turned)}").record() == case["record"]


@pytest.mark.parametrize("tail", ["", "moves:", "moves: \n\n"])
def test_moves_may_be_empty(tail):
    setup = BONES.split("moves:")[0]
    assert read_record(setup + tail).record() == setup + "moves: \n"


def test_a_variant_may_go_by_its_title_and_an_arm_by_its_name():
    game = new_game("dominoes", "fives", seed=1, players=3)
    assert read_record(game.record().replace("fives", "All Fives")).record() == game.record()
    start = GAMES["a loss costs no bonus of either side"]["record"].split("moves:")[0]
    assert read_record(start + "moves: 66 63 @ East").record().endswith("6-6 6-3@E\n")


def test_a_move_number_with_nothing_after_it_is_not_a_bone():
    setup, moves = GAMES["a loss costs no bonus of either side"]["record"].split("moves: ")
    # Move 21 could be 2-1.
    so_far = " ".join(f"{n}. {move}" for n, move in enumerate(moves.split()[:20], start=1))
    game = read_record(f"{setup}moves: {so_far} 21.")
    assert game.record() == f"{setup}moves: {' '.join(moves.split()[:20])}\n"


def test_a_number_in_a_note_is_not_taken_for_a_lost_move():
    opened = GAMES["a loss costs no bonus of either side"]["record"].split("moves:")[0]
    opened += "moves: 6-6\n"
    assert read_record(opened + "standing: 63, 10").record() == opened
