"""How tests/run.py comes by a Chromium. No command is really run."""

import pytest

from tests import run


@pytest.fixture
def machine(only_on_path, monkeypatch):
    """A bare machine on which every command fails: its PATH folder, and the commands tried."""
    tried = []
    monkeypatch.delenv("BONEYARD_CHROMIUM", raising=False)
    monkeypatch.setattr(run, "succeeds", lambda *command, **_: tried.append(command[-1]))
    return only_on_path(), tried


def test_one_on_path_is_used_and_a_setting_comes_first(machine, monkeypatch):
    programs, tried = machine
    (programs / "google-chrome").touch(0o755)
    run.install_chromium()
    assert not tried
    monkeypatch.setenv("BONEYARD_CHROMIUM", "mistyped")
    with pytest.raises(SystemExit, match="BONEYARD_CHROMIUM is mistyped"):
        run.install_chromium()


@pytest.mark.parametrize(("user", "by_apt"), [(0, ["-qq", "chromium"]), (1000, [])])
def test_playwrights_then_debians_for_root_then_advice(machine, monkeypatch, user, by_apt):
    programs, tried = machine
    (programs / "apt-get").touch(0o755)
    monkeypatch.setattr("os.geteuid", lambda: user)
    with pytest.raises(SystemExit, match="apt install chromium"):
        run.install_chromium()
    assert tried == [run.PLAYWRIGHT_HAS_CHROMIUM, "chromium", *by_apt]
