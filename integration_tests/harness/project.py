"""A user's dbt project, made outside the repository, that installs footfall as a package."""

import json
import os
import subprocess
import sys
from pathlib import Path

import yaml

from . import layouts
from .dbt_runner import ENVIRONMENT, run_dbt
from .paths import REPO
from .source import Source

# Each public table that keeps history, with the columns that identify a row.
PUBLIC_TABLES = {
    "footfall_page_views": ("session_id", "page_view_id"),
    "footfall_sessions": ("session_id",),
    "footfall_session_events": ("session_id", "event_name"),
    "footfall_users": ("user_snowplow_domain_id",),
    "footfall_user_mapping": ("domain_userid",),
    "footfall_event_audit": ("collector_date", "outcome"),
    "footfall_daily_traffic": (
        *("start_date", "app_id", "channel", "traffic_source", "traffic_medium"),
        *("marketing_campaign", "device_type"),
    ),
}
# The same for the tables that a var switches on.
OPTIONAL_TABLES = {
    "snowplow__enable_mobile": {"footfall_screen_views": ("session_id", "screen_view_id")},
    "snowplow__enable_consent": {
        "footfall_consent_events": ("session_id", "event_id"),
        "footfall_user_consent": ("user_snowplow_domain_id",),
    },
    "snowplow__enable_cwv": {"footfall_web_vitals": ("session_id", "page_view_id")},
}


class RepeatedKey(AssertionError):
    """A table has two rows where its grain allows one."""


class Project:
    """With `layout=None` there is no events table. `package` is an entry of packages.yml."""

    def __init__(self, directory, warehouse, *, layout=layouts.SHREDDED, vars=None, package=None):
        self.directory = directory
        self.warehouse = warehouse
        self.source = Source(warehouse, layout) if layout else None
        self.vars = {}
        self.model_configs = {}
        self.set_vars(**(vars or {}))
        self.set_target()
        # In a project with no macros, each of dbt's dispatches builds an exception.
        self.write("macros/unused.sql", "{% macro unused() %}{% endmacro %}")
        self.install(package or {"local": str(REPO)})

    def install(self, package):
        self.write("packages.yml", yaml.safe_dump({"packages": [package]}))
        self.dbt("deps")

    def write(self, relative_path, text):
        path = self.directory / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def add_model(self, name, sql):
        self.write(f"models/{name}.sql", sql)

    def set_target(self, **extras):
        """Write the profile: the warehouse's own target, with these keys added or replaced."""
        profile = {"target": "test", "outputs": {"test": self.warehouse.profile() | extras}}
        self.write("profiles.yml", yaml.safe_dump({"site": profile}))

    def set_vars(self, **changes):
        """Change vars in dbt_project.yml. The next run pays for a full parse."""
        self.vars.update(changes)
        settings = {"name": "site", "profile": "site", "config-version": 2, "vars": self.vars}
        own = {"site": dict(self.warehouse.model_config)} if self.warehouse.model_config else {}
        if own or self.model_configs:
            settings["models"] = own | self.model_configs
        self.write("dbt_project.yml", yaml.safe_dump(settings))

    def configure(self, **model_configs):
        """Replace the `models:` of dbt_project.yml, by package."""
        self.model_configs = model_configs
        self.set_vars()

    def unset_vars(self, *names):
        for name in names:
            del self.vars[name]
        self.set_vars()

    def load(self, events, at=None):
        self.source.load(events, at)

    def run(self, *args):
        """Run a dbt command, by default `run`, and return a Run whether or not it succeeds.

        Artifacts such as manifest.json are written only with `--write-json`.
        """
        artifacts = [] if "--write-json" in args else ["--no-write-json"]
        self.warehouse.release()
        try:
            return run_dbt(self.directory, [*(args or ["run"]), *artifacts])
        finally:
            self.warehouse.release()

    def dbt(self, *args):
        """Like `run`, for a command that must succeed."""
        run = self.run(*args)
        assert run.success, run.log
        return run

    def erase(self, dry_run=False, **ids):
        arguments = json.dumps({"ids": ids, "dry_run": dry_run}, ensure_ascii=False)
        return self.dbt("run-operation", "footfall.erase", "--args", arguments)

    def spawn(self, *args):
        """Start dbt as a process that the caller may kill. Its log comes by line on `.stdout`."""
        self.warehouse.release()
        return subprocess.Popen(
            [Path(sys.executable).with_name("dbt"), *args, "--profiles-dir=.", "--no-use-colors"],
            cwd=self.directory,
            env=os.environ | ENVIRONMENT | {"PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def rows(self, model):
        """A model's rows, in no order, without bookkeeping columns."""
        return [
            {
                name: self.warehouse.as_list(value) if name == "consent_scopes" else value
                for name, value in row.items()
                if name != "model_tstamp" and not name.startswith("_")
            }
            for row in self.warehouse.rows(f"select * from {self.warehouse.schema}.{model}")
        ]

    def public_tables(self):
        """{model: key} of the public tables that this project's vars give it."""
        tables = dict(PUBLIC_TABLES)
        for switch, optional in OPTIONAL_TABLES.items():
            if self.vars.get(switch):
                tables |= optional
        return tables

    def keyed(self, model, *key):
        """{key: row}, by default on a public table's own key. A key of one column is no tuple."""
        key = key or self.public_tables()[model]
        keyed = {}
        for row in self.rows(model):
            identity = tuple(row[name] for name in key) if len(key) > 1 else row[key[0]]
            if identity in keyed:
                raise RepeatedKey(f"{model} has two rows for {identity}")
            keyed[identity] = row
        return keyed

    def snapshot(self):
        """Every public table, keyed: equal for two builds of the same events."""
        return {model: self.keyed(model) for model in self.public_tables()}
