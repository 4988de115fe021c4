"""The installed package, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from pages import PAGES
from scripts.browser import ROOT, serving, visit

SOURCE = ["core", "ui", "pages", ".streamlit"]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy of the working tree as a git repository."""
    copy = tmp_path_factory.mktemp("repository")
    for name in SOURCE:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("app.py", "pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, copy)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@test", "commit", "-m.", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, repository)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_and_data_file_under_one_name(repository, wheel):
    wanted = run("git", "ls-files", "app.py", *SOURCE, cwd=repository).split()
    packed = [name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name]
    assert sorted(packed) == sorted(f"ml_playground/{name}" for name in wanted)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_serves_every_page(page, source, repository, wheel, tmp_path, monkeypatch):
    package = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    flags = ["--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    run(sys.executable, "-m", "pip", "install", *flags, package)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = "import ml_playground.core.evaluation.roc as roc; print(roc.__file__)"
    assert run(sys.executable, "-c", where, cwd=tmp_path).startswith(str(tmp_path))

    command = shutil.which("ml-playground", path=tmp_path / "site" / "bin")
    with serving([os.fspath(command)], cwd=tmp_path) as address:
        for entry in PAGES:
            visit(page, f"{address}/{entry.path}")
            expect(page.locator("h1")).to_have_text(entry.prose.title)
            assert (page.locator(".player-plot svg").count() > 0) == (entry.lesson or entry.tool)
            expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
        page.goto("about:blank")
