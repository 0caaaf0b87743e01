"""`--relays`, as people type and paste it."""

import pytest

from boneyard_cli.main import main
from boneyard_cli.site import relays


@pytest.mark.parametrize(
    "text",
    [
        "wss://a.example,https://b.example/Ntfy",
        " wss://a.example ,\thttps://b.example/Ntfy, ",
        "wss://a.example\r\nhttps://b.example/Ntfy\r\n",
        "wss://a.example/;\N{NO-BREAK SPACE}https://b.example/Ntfy//",
        "WSS://A.Example:443,,Https://B.EXAMPLE:443/Ntfy",
        "wss://a.example https://b.example/Ntfy wss://A.example/",
        '[\n  "wss://a.example",\n  "https://b.example/Ntfy"\n]',
        "\ufeff`wss://a.example`, <https://b.example/Ntfy>",
        "“wss://a.example, https://b.example/Ntfy”",
    ],
)
def test_a_sloppy_list_reads_as_a_clean_one(text):
    assert relays.read(text) == ("wss://a.example", "https://b.example/Ntfy")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("off", ()),
        (" OFF,\n", ()),
        ("Default", relays.DEFAULTS),
        ("wss://a.example, default, wss://nos.lol", ("wss://a.example", *relays.DEFAULTS)),
        ("ws://127.0.0.1:7000 http://LOCALHOST:80", ("ws://127.0.0.1:7000", "http://localhost")),
        ("wss://a.example:80", ("wss://a.example:80",)),
    ],
)
def test_what_a_list_means(text, meant):
    assert relays.read(text) == meant


def test_ten_are_allowed_however_often_they_are_repeated():
    ten = tuple(f"wss://{n}.example" for n in range(10))
    assert relays.read(",".join(ten * 2)) == ten


MALFORMED = [
    *("on", "a.example", "ftp://a.example", "wss://", "wss:/a.example", "wss://*.example"),
    *("wss://me:word@a.example", "wss://a.example?x", "wss://a.example/#x", "wss://é.example"),
    *('wss://a.example/"x', "wss://a.example; img-src *", "ws://[::1]:7000", "wss://a.example\x1b"),
]


@pytest.mark.parametrize("command", ["build", "serve"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "is not wss://HOST (Nostr) or https://HOST (ntfy)") for text in MALFORMED),
        ("", "the list is empty"),
        (" ,\n", "the list is empty"),
        ("off,wss://a.example", "off cannot be in a list"),
        ("wss://a.example:0", "port from 1 to 65535"),
        ("wss://a.example:65536", "port from 1 to 65535"),
        ("ws://a.example", "must use wss"),
        ("wss://a.example\nhttp://localhost.example", "'http://localhost.example' must use https"),
        ("https://ntfy.sh/boneyard", "must have no topic"),
        (",".join(f"wss://{n}.example" for n in range(11)), "11 relays, and the most is 10"),
    ],
)
def test_anything_else_gets_its_cause_in_one_line(capsys, command, text, cause):
    with pytest.raises(SystemExit, match="2"):
        main([command, "--relays", text])
    line = capsys.readouterr().err.splitlines()[-1]
    assert line.startswith(f"boneyard {command}: error: argument --relays: ")
    assert cause in line
