"""The catalogues are whole and fresh, and the build reads them as Babel does."""

import codecs
import json
import re
import shutil

import pytest
from babel.messages.pofile import read_po

from boneyard_cli.errors import CommandError
from boneyard_cli.site.languages import OWN_NAME, entries_in, read_language
from tests.catalogues import FOLDER, key_of, longer_and_cyrillic, template, update
from tests.sources import build, copy_project, named

CATALOGUES = sorted(FOLDER.glob("*.po"))
HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)


def entries(path):
    return [entry for entry in entries_in(path.read_text("utf-8")) if entry.key]


def french(tmp_path, text, header=HEADER):
    (path := tmp_path / "fr.po").write_text(header + text, "utf-8")
    return read_language(path)


@each_catalogue
def test_no_translation_is_missing_or_stale(path, tmp_path):
    assert [entry.key for entry in entries(path) if not entry.is_translated] == []
    assert {entry.key for entry in entries(path)} == set(filter(None, map(key_of, template())))
    update(copy := shutil.copy(path, tmp_path / path.name), template())
    assert copy.read_text("utf-8") == path.read_text("utf-8"), "run python -m tests.catalogues"


@each_catalogue
def test_the_build_reads_what_babel_reads(path):
    with path.open("rb") as file:
        theirs = {key_of(m): m.string for m in read_po(file) if m.id}
    assert {e.key: tuple(e.forms) if e.plural else e.forms[0] for e in entries(path)} == theirs


@each_catalogue
def test_numbers_keys_and_notation_are_as_in_english(path):
    """So that a rule, a lesson or a listed key is as true in any language."""

    def facts(text):
        return set(re.findall(r"\d+(?:-\d+)+|\d{2,}|#\w+=|@\S+\w|'\w+:'|\bR\b", text))

    for entry in entries(path):
        assert facts(entry.forms[-1]) == facts(entry.plural or entry.key), entry.key


@each_catalogue
def test_a_label_is_part_of_the_name_that_is_read_out(path):
    words = read_language(path).game
    assert words["Name"] in words["Name for seat {number}"]


def test_a_number_that_may_be_one_is_never_put_before_a_plural():
    limits = "most|hours|window|counts|links|length"  # these are never one
    nouns = "pts|points|pips|bones|tiles|rounds|days|games|moves|players|mistakes|characters"
    counted = re.compile(rf"\{{(?!(?:{limits})\}})\w+\}} (?:more )?(?:{nouns})\b|^pts$")
    single = (message.id for message in template() if not message.pluralizable)
    # A figure with decimals cannot be a plural's count, so that one has a singular of its own.
    assert [text for text in single if counted.search(text)] == ["{points} pts"]


@pytest.mark.parametrize(("language", "points"), [("es", "puntos?"), ("pt-BR", "pontos?")])
def test_pips_are_never_called_points(language, points):
    of_pips = (e for e in entries(FOLDER / f"{language}.po") if re.search(r"\bpips?\b", e.key))
    alone = (e for e in of_pips if "point" not in e.key)
    assert [e.key for e in alone if re.search(rf"\b{points}\b", " ".join(e.forms))] == []


def test_no_english_text_has_two_plurals_or_both_one_and_none():
    texts = [key_of(message) for message in template()]
    assert len(texts) == len(set(texts))


def test_the_pseudo_language_is_two_fifths_longer():
    assert len(longer_and_cyrillic("abcde" * 20)) == 140
    assert re.sub("[һі]", "", longer_and_cyrillic("Hi, {Name}!")) == ", {Name}!"


def test_one_new_file_adds_a_language_and_what_it_lacks_stays_english(tmp_path):
    sources = copy_project(tmp_path)
    update(path := sources.web / "languages" / "fr.po", template())
    text = path.read_text("utf-8")
    for english, words in {"English": "Fran\xe7ais </script>", "Options": "R\xe9glages"}.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{words}"')
    path.write_text(text, "utf-8")
    files = build(sources=sources)
    script = files[named(files, "/fr-game-")].decode("utf-8-sig")
    words = json.loads(script.partition(" = ")[2].rstrip(";\n"))
    assert words.pop("").startswith("(n == 0 || n == 1)")
    assert words == {OWN_NAME: "Fran\xe7ais </script>", "Options": "R\xe9glages"}
    page = files["index.html"].decode()
    assert "Fran\xe7ais &lt;/script&gt;</option>" in page
    assert "ais </script>" not in page


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n\n", "\n").replace("\n", " \n").rstrip().encode(),
        lambda text: text.replace('msgstr "', 'msgstr ""\n  "').encode(),
    ],
    ids=["with a mark", "on Windows", "with no blank lines", "wrapped"],
)
def test_a_catalogue_reads_alike_however_an_editor_saved_it(tmp_path, save):
    (tmp_path / "es.po").write_bytes(save((FOLDER / "es.po").read_text("utf-8")))
    assert read_language(tmp_path / "es.po") == read_language(FOLDER / "es.po")


def test_what_is_fuzzy_or_obsolete_is_left_out(tmp_path):
    text = '#, fuzzy\nmsgid "a"\nmsgstr "x"\n#, fuzzy\n#~ msgid "b"\n#~ msgstr "y"\n'
    assert french(tmp_path, text + 'msgid "c"\nmsgstr "z"').game == {"": "(n > 1)", "c": "z"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('msgid "{a}"\nmsgstr "{b}"', r"line 4: its placeholders must be the English's: \{a}"),
        ('msgid "{a}"\nmsgstr "a"', "placeholders"),
        ('msgid "{a}"\nmsgstr "{a"', "placeholders"),
        ('msgid "{a}"\nmsgstr "{a.b}"', "placeholders"),
        ('msgid "{a}"\nmsgstr "{a:9}"', "placeholders"),
        ('msgid "{name}"\nmsgstr "{Name}"', "placeholders"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"', "wrong number of forms"),
        ('msgid "a"\nmsgstr "say "b""', "line 5: expected"),
        ('msgid "a"', "line 4: this entry has no msgstr"),
        ('msgstr "a"', "line 4"),
    ],
)
def test_a_fault_stops_the_build_and_names_its_line(tmp_path, text, cause):
    with pytest.raises(CommandError, match=f"^fr.po: .*{cause}"):
        french(tmp_path, text)


@pytest.mark.parametrize("header", ["", HEADER.replace("n > 1", "n"), HEADER.replace(">", "@")])
def test_a_catalogue_needs_a_rule_for_plurals(tmp_path, header):
    with pytest.raises(CommandError, match=r"(?i)plural.forms?"):
        french(tmp_path, "", header)
