"""The YAML of dbt's semantic layer, from the catalogue.

Every name starts with `footfall_`, since they must all be unique in a user's project.
"""

import re
from typing import Any

from footfall.catalogue.entities import CONVERSIONS
from footfall.catalogue.metrics import SUBJECTS, TIME_SPINE, Formula, Measure, Subject

Block = dict[str, Any]


def semantic_properties() -> Block:
    (day,) = TIME_SPINE.columns
    spine = {
        "name": TIME_SPINE.name,
        "description": TIME_SPINE.description,
        "time_spine": {"standard_granularity_column": day.name},
        "columns": [{"name": day.name, "description": day.description, "granularity": "day"}],
    }
    return {
        "models": [spine],
        "semantic_models": [_semantic_model(subject) for subject in SUBJECTS],
        "metrics": [
            *(_metric(measure, subject) for subject in SUBJECTS for measure in subject.measures),
            *(_metric(formula, subject) for subject in SUBJECTS for formula in subject.formulas),
        ],
    }


def _config(subject: Subject) -> Block:
    """YAML cannot call macros, so this repeats what they make of the vars."""
    tests = [
        "var('footfall__enable_metrics', false) | string | lower == 'true'",
        "var('snowplow__enabled', true) | string | lower == 'true'",
        "var('footfall__sample', false) | string | lower == 'false'",
    ]
    if subject.table.storage and CONVERSIONS in subject.table.storage.enabled_by:
        tests.append(f"var('{CONVERSIONS}', []) not in [[], none]")
    return {"enabled": f"{{{{ ({' and '.join(tests)}) | as_bool }}}}"}


def _semantic_model(subject: Subject) -> Block:
    table = subject.table
    date = {
        "name": "date",
        "description": table[subject.dated_by].description,
        "type": "time",
        "expr": subject.dated_by,
        "type_params": {"time_granularity": "day"},
    }
    return {
        "name": table.name,
        "description": table.description,
        "model": f"ref('footfall', '{table.name}')",
        "config": _CONFIGS[subject.entity],
        "defaults": {"agg_time_dimension": "date"},
        **({} if subject.entity in subject.keys else {"primary_entity": _ours(subject.entity)}),
        "entities": [
            {
                "name": _ours(name),
                "type": "primary" if name == subject.entity else "foreign",
                "expr": sql,
            }
            for name, sql in subject.keys.items()
        ],
        "dimensions": [
            date,
            *(
                {
                    "name": name,
                    "description": table[column].description,
                    "type": "categorical",
                    "expr": column,
                }
                for name, column in subject.dimensions.items()
            ),
        ],
        "measures": [
            {"name": _ours(measure.name), "agg": measure.aggregate, "expr": measure.sql}
            for measure in subject.measures
        ],
    }


def _metric(metric: Measure | Formula, subject: Subject) -> Block:
    parameters: Block = {"measure": _ours(metric.name)}
    if isinstance(metric, Formula):
        inputs = {name: _ours(name) for name in re.findall(r"\{(\w+)\}", metric.sql)}
        parameters = {
            "expr": metric.sql.format(**inputs),
            "metrics": [{"name": name} for name in inputs.values()],
        }
    return {
        "name": _ours(metric.name),
        "label": f"{metric.name.replace('_', ' ').capitalize()} (footfall)",
        "description": metric.description,
        "config": _CONFIGS[subject.entity],
        "type": "derived" if isinstance(metric, Formula) else "simple",
        "type_params": parameters,
    }


def _ours(name: str) -> str:
    return f"footfall_{name}"


# One object for each subject, which the YAML then states once.
_CONFIGS = {subject.entity: _config(subject) for subject in SUBJECTS}
