"""The one download: the fitted pipeline, the script with its data, and the recipe."""

import io
import platform
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import joblib
from sklearn.pipeline import Pipeline

from ..data.dataset import distinct_names
from .problem import Problem
from .recipe import Recipe
from .script import write_script

_PINNED = ("scikit-learn", "numpy", "scipy", "pandas", "pyarrow", "joblib", "threadpoolctl")
_GUIDE = Path(__file__).with_name("bundle.md")


def added_names(problem: Problem) -> list[str]:
    """The names of the target and of the folds in the script's data, beside the inputs."""
    return distinct_names([problem.target.name, "fold"], taken=problem.inputs.columns)


def script_for(problem: Problem, names: Sequence[str], chosen: str, *, tested: bool) -> str:
    target, part = added_names(problem)
    return write_script(problem, names, chosen, target=target, part=part, tested=tested)


def make_bundle(problem: Problem, model: Pipeline, script: str, recipe: Recipe) -> bytes:
    data, saved, archive = problem.inputs.copy(deep=False), io.BytesIO(), io.BytesIO()
    target, part = added_names(problem)
    data[target], data[part] = problem.target.labels(problem.truth), problem.parts
    joblib.dump(model, saved)
    pins = [f"{name}=={metadata.version(name)}\n" for name in _PINNED]
    files = {
        "README.md": _GUIDE.read_bytes(),
        "model.joblib": saved.getvalue(),
        "train.py": script,
        "data.parquet": data.to_parquet(index=False),
        "requirements.txt": "".join([f"# Made with Python {platform.python_version()}\n", *pins]),
        "recipe.json": recipe.to_json(),
    }
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        for name, content in files.items():
            bundle.writestr(name, content)
    return archive.getvalue()
