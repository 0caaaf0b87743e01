"""The workflow, as far as it can be run without GitHub: its syntax, and the site that it builds."""

import re
import shlex
import subprocess
import sys

from playwright.sync_api import expect

from boneyard_cli.site import relays
from tests.e2e.devices import device
from tests.e2e.pages import FINISH
from tests.e2e.server import Site
from tests.sources import ROOT, copy_project

WORKFLOW = ROOT / ".github/workflows/pages.yml"


def setting(job, key):
    """The value of a key that the job has only once."""
    text = re.search(rf"^  {job}:\n((?:    .*\n)+)", WORKFLOW.read_text("utf-8"), re.MULTILINE)[1]
    (value,) = re.findall(rf"^[ -]+{key}: (.*)", text, re.MULTILINE)
    return value


def test_the_workflow_passes_actionlint(require):
    subprocess.run([require("actionlint"), WORKFLOW], check=True)


def test_the_deploy_waits_on_all_the_tests_and_refuses_a_slow_site():
    assert setting("deploy", "needs") == "test"
    assert setting("test", "run") == "python3 tests/run.py --all"
    assert "--require-bytecode" in setting("deploy", "run")


def test_the_jobs_that_test_have_the_history_from_which_earlier_releases_are_built():
    assert [setting(job, "fetch-depth") for job in ("test", "browsers")] == ["0", "0"]


def test_with_no_variable_the_deploy_has_the_default_relays():
    unset = re.fullmatch(r"\${{ vars.BONEYARD_RELAYS \|\| '(.*)' }}", setting("deploy", "RELAYS"))
    assert relays.read(unset[1]) == relays.DEFAULTS
    assert '--relays "$RELAYS"' in setting("deploy", "run")


def test_both_classic_games_play_on_what_is_deployed(open_page, require, tmp_path):
    require("python3.14", "node")
    copy_project(tmp_path)
    default = re.search(r"\|\| '(.*)'", setting("deploy", "MESSAGES"))[1]
    assert setting("deploy", "ADDRESS") == "${{ steps.pages.outputs.base_url }}"
    command = setting("deploy", "run").replace("$ADDRESS", "https://example.org/boneyard")
    command = command.replace("$STRANGERS", re.search(r"'(.*)'", setting("deploy", "STRANGERS"))[1])
    python, *words = shlex.split(command.replace("$MESSAGES", default).replace("$RELAYS", "off"))
    assert python == "python3"
    subprocess.run([sys.executable, *words], cwd=tmp_path, check=True)

    out = tmp_path / setting("deploy", "path")
    paths = [path for path in out.rglob("[!.]*") if path.is_file()]  # the upload omits hidden ones
    files = {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}
    assert b'"https://example.org/boneyard/preview.jpg"' in files["index.html"]
    with Site(files, compress=True) as site:
        page = open_page(site=site, storage=device())
        for game in ("dominoes", "deltas"):
            page.locator(f"#home a[href='#{game}']").click()
            page.evaluate(FINISH)
            expect(page.get_by_role("region", name="Result")).to_be_visible()
            page.go_back()
            expect(page.locator("#home")).to_be_visible()
