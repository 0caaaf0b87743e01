"""How tests/run.py comes by its tools and a Chromium. No command is really run."""

import pytest
from packaging.requirements import Requirement

from tests import run


@pytest.fixture
def tried(fake_program, monkeypatch):
    """A bare machine on which every command fails: the commands that were tried."""
    tried = []
    monkeypatch.delenv("BONEYARD_CHROMIUM", raising=False)
    monkeypatch.setattr(run, "succeeds", lambda *command, **_: tried.append(command[-1]))
    return tried


def test_one_on_path_is_used_and_a_setting_comes_first(tried, fake_program, monkeypatch):
    fake_program("google-chrome")
    run.install_chromium()
    assert not tried
    monkeypatch.setenv("BONEYARD_CHROMIUM", "mistyped")
    with pytest.raises(SystemExit, match="BONEYARD_CHROMIUM is mistyped"):
        run.install_chromium()


@pytest.mark.parametrize(
    ("user", "by_apt"), [(0, ["-qq", "chromium", "chromium-headless-shell"]), (1000, [])]
)
def test_playwrights_then_debians_for_root_then_advice(
    tried, fake_program, monkeypatch, user, by_apt
):
    fake_program("apt-get")
    monkeypatch.setattr("os.geteuid", lambda: user)
    with pytest.raises(SystemExit, match="apt install chromium"):
        run.install_chromium()
    assert tried == [run.PLAYWRIGHT_HAS_CHROMIUM, "chromium", *by_apt]


def test_a_system_with_no_apt_and_no_user_ids_gets_the_advice(tried, monkeypatch):
    monkeypatch.delattr("os.geteuid", raising=False)
    with pytest.raises(SystemExit, match="BONEYARD_CHROMIUM"):
        run.install_chromium()


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.12", True),
        ("linux", "aarch64", "3.11", True),
        ("darwin", "arm64", "3.14", True),
        ("win32", "AMD64", "3.13", True),
        ("darwin", "x86_64", "3.13", False),
        ("win32", "ARM64", "3.13", False),
        ("linux", "x86_64", "3.15", False),
    ],
)
def test_open_spiel_is_installed_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    (pin,) = (Requirement(pin) for pin in run.pinned_tools() if pin.startswith("open-spiel"))
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert pin.marker.evaluate(there) == has_wheel
