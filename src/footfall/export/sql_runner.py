"""The SQL export with a playbook for Snowplow's SQL Runner."""

from pathlib import PurePath

import yaml

from footfall.errors import FootfallError
from footfall.export.options import ExportOptions
from footfall.export.sql import SqlExport
from footfall.export.standalone import StandalonePackage
from footfall.rendering import EXPORT_MARKER

PLAYBOOK = "playbook.yml.tmpl"
VARIABLES = {"heartbeat": "snowplow__heartbeat", "first_ping": "snowplow__min_visit_length"}

_SERVER = ("host", "port", "database", "username", "password")
_TARGET_KEYS = {
    "postgres": _SERVER,
    "redshift": _SERVER,
    "snowflake": ("account", "region", "database", "warehouse", "username", "password"),
    "bigquery": ("project", "region"),
}


class _Dumper(yaml.SafeDumper):
    """Writes templates as block scalars, where a password needs no quoting or escaping."""

    def represent_template(self, text: str) -> yaml.Node:
        style = "|" if "{{" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _Dumper.represent_template)


def playbook_files(options: ExportOptions, ssl: bool) -> dict[str, str]:
    if options.dialect not in _TARGET_KEYS:
        raise FootfallError(f"SQL Runner has no {options.dialect} target. Use `export sql`.")
    # No setting can hold a NUL, so these cannot be mistaken for a user's text.
    marks = {name: f"\0{name}\0" for name in VARIABLES}
    files = SqlExport(options, {VARIABLES[name]: mark for name, mark in marks.items()}).files()
    steps = []
    for name, sql in files.items():
        is_template = any(mark in sql for mark in marks.values())
        if is_template:
            files[name] = sql.replace("{{", '{{"{{"}}')
            for variable, mark in marks.items():
                files[name] = files[name].replace(mark, f"{{{{.{variable}}}}}")
        # Queries in one step would run at once, and each of these needs the one before.
        query = {"name": PurePath(name).stem, "file": name, "template": is_template}
        steps.append({"name": query["name"], "queries": [query]})

    target: dict[str, object] = {"name": "footfall", "type": options.dialect}
    for key in _TARGET_KEYS[options.dialect]:
        target[key] = f'{{{{systemEnv "FOOTFALL_{key.upper()}"}}}}'
    if "host" in target:
        target["ssl"] = ssl
    package = StandalonePackage(options)
    variables = {name: package.setting(setting) for name, setting in VARIABLES.items()}
    playbook = {"targets": [target], "variables": variables, "steps": steps}
    text = yaml.dump(playbook, Dumper=_Dumper, sort_keys=False)
    return files | {PLAYBOOK: f"# {EXPORT_MARKER}.\n{text}"}
