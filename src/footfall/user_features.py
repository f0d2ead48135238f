"""Generates models, in a user's dbt project, for the features that they declare."""

import runpy
import traceback
from pathlib import Path

import yaml

from footfall.errors import FootfallError
from footfall.features import FeatureTable
from footfall.generated_files import GeneratedFiles
from footfall.rendering import render_properties, render_sql

DECLARATIONS = "footfall_features.py"


def project_files(root: Path) -> GeneratedFiles:
    """A model and its YAML for each FeatureTable that the project's declarations define."""
    project = yaml.safe_load((root / "dbt_project.yml").read_text(encoding="utf-8"))
    folder = f"{project.get('model-paths', ['models'])[0]}/footfall_features"
    texts = {}
    for declared in _declared_tables(root / DECLARATIONS):
        if f"{folder}/{declared.name}.sql" in texts:
            raise FootfallError(f"{DECLARATIONS} has more than one table named {declared.name}.")
        texts[f"{folder}/{declared.name}.sql"] = render_sql(
            "features.sql.j2", DECLARATIONS, declared=declared, is_ours=False
        )
        texts[f"{folder}/{declared.name}.yml"] = render_properties([declared.table], DECLARATIONS)
    return GeneratedFiles(root, {Path(name).as_posix(): texts[name] for name in texts}, [folder])


def _declared_tables(path: Path) -> list[FeatureTable]:
    try:
        values = runpy.run_path(str(path)).values()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise FootfallError(f"{path.name}{lines[-1] if lines else ''}: {error}") from error
    tables = {id(value): value for value in values if isinstance(value, FeatureTable)}
    if not tables:
        raise FootfallError(f"{path.name} assigns no FeatureTable to a name.")
    return list(tables.values())
