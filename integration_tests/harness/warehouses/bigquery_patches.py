"""Serves a patched local-bigquery, in memory, on the listening socket that it inherits.

It is a script for local-bigquery's own environment, and takes: DESCRIPTOR PROJECT JOURNAL.
"""

import json
import logging
import re
import socket
import sys
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import uvicorn
from local_bigquery import app
from local_bigquery.catalog import metadata, tables
from local_bigquery.engine import database
from local_bigquery.errors import BigQueryError
from local_bigquery.jobs import merge, query
from local_bigquery.models import Table
from local_bigquery.settings import settings
from local_bigquery.sql import dialect, native, rules
from sqlglot import exp


def keep_in_memory(project):
    """Its own storage and its geography functions would download DuckDB extensions."""
    connection = duckdb.connect(
        config={"TimeZone": "UTC", "threads": 1, "autoinstall_known_extensions": False}
    )
    for name in ("emulator", "bq", project):
        connection.execute(f"attach ':memory:' as {database.quote(name)}")
    connection.execute(database.EMULATOR_SCHEMA)
    native.register(connection)
    for path in dialect.FUNCTIONS:
        if path.stem != "geography":
            connection.execute(dialect.MACRO.sub(r"CREATE MACRO bq.main.\1", path.read_text()))
    settings.default_project_id = project
    database.connection = lambda: connection
    database.attach = lambda project_id: None
    database.projects = lambda: [project]


def name_created_tables():
    """BigQuery gives the new table as the destination of CREATE TABLE AS, and dbt fetches it."""
    execute = query.execute

    def with_destination(*args, **kwargs):
        statistics, children, destination = execute(*args, **kwargs)
        if statistics.statementType == "CREATE_TABLE_AS_SELECT":
            destination = statistics.ddlTargetTable
        return statistics, children, destination

    query.execute = with_destination


def keep_journal(path):
    """Write each statement that succeeded as a line of JSON, for the type check."""
    execute = query.execute

    def with_journal(cursor, project_id, job_id, config, **kwargs):
        result = execute(cursor, project_id, job_id, config, **kwargs)
        with path.open("a") as journal:
            journal.write(json.dumps(config.query) + "\n")
        return result

    query.execute = with_journal


def refuse_another_layout():
    """BigQuery replaces a table only with one that is partitioned and clustered alike."""
    execute = query.execute

    def with_check(cursor, project_id, job_id, config, **kwargs):
        name = re.search(r"(?i)create or replace table `(.+?)`\.`(.+?)`\.`(.+?)`", config.query)
        old = name and metadata.load(Table, *name.groups())
        result = execute(cursor, project_id, job_id, config, **kwargs)
        new = old and metadata.load(Table, *name.groups())
        if old and any(getattr(old, part) != getattr(new, part) for part in tables.LAYOUT):
            message = "Cannot replace a table with a different partitioning spec"
            raise BigQueryError("invalid", message)
        return result

    query.execute = with_check


def keep_safe_calls_in_merges():
    """It parses a MERGE's source twice, and the second time knows no SAFE.PARSE_JSON."""
    as_text = merge._sql
    merge._sql = lambda node: re.sub(r"(?i)\bsafe\.bq\.main\.", "SAFE.", as_text(node))


def date_partitions(project):
    """Its PARTITIONS view knows neither ingestion time nor when a partition was written.

    Here each was written just now, unless `scratch.aged_partitions` has it with as many rows.
    """
    views = rules.information_schema

    def partitions(project_id, dataset_id):
        aged = set(database.fetch(f"from {tables.name(project, 'scratch', 'aged_partitions')}"))
        columns = ["table_name", "partition_id", "total_rows INT64", "last_modified_time TIMESTAMP"]
        now, rows = datetime.now(UTC).isoformat(), []
        for table in views._tables(project_id, dataset_id):
            if not (layout := table.timePartitioning):
                continue
            column = database.quote(layout.field or tables.INGESTION_TIME)
            identity = views._identity(table)
            for partition in database.fetch(
                f"select ?, coalesce(strftime({column}, ?), ?), count(*)"
                f" from {tables.name(*identity)} group by 2",
                [
                    identity[-1],
                    views.PARTITION_FORMATS[layout.type or "DAY"],
                    "__NULL__" if layout.field else "__UNPARTITIONED__",
                ],
            ):
                rows.append([*partition, "2000-01-01" if partition in aged else now])
        return columns, rows

    views.VIEWS["PARTITIONS"] = partitions


def require_partition_filters():
    """It takes any mention of the column, anywhere in the statement, for a partition filter."""
    check = rules.tables._check

    def strictly(tree, table, is_target):
        check(tree, table, is_target)
        stored = metadata.load(Table, table.catalog, table.db, table.name)
        if stored and stored.requirePartitionFilter and not is_target:
            column = stored.timePartitioning.field or tables.INGESTION_TIME
            if not _eliminates(table.parent_select.args.get("where"), column.lower()):
                message = f"Cannot query over table '{table.name}' without a filter over {column}"
                raise BigQueryError("invalidQuery", message)

    rules.tables._check = strictly


def _eliminates(condition, column):
    """Whether every way to meet a condition compares the bare column with a constant."""
    match condition:
        case exp.Where() | exp.Paren():
            return _eliminates(condition.this, column)
        case exp.And():
            return any(_eliminates(part, column) for part in condition.flatten())
        case exp.Or():
            return all(_eliminates(part, column) for part in condition.flatten())
        case exp.GTE() | exp.LT() | exp.EQ() | exp.Is() if isinstance(condition.this, exp.Column):
            is_constant = not condition.expression.find(exp.Column, exp.Select)
            return is_constant and condition.this.name.lower() == column
    return False


def datetime_in_zone_column(node, context):
    """It takes the second argument of DATETIME(timestamp, zone) for a time, unless a literal."""
    if isinstance(node, exp.Datetime) and node.expression:
        return rules.datetime.to_local(node.this, node.expression)
    return node


def null_unless_array(node, context):
    """JSON_QUERY_ARRAY fails on JSON that is no array, where BigQuery gives null."""
    if isinstance(node, exp.JSONExtractArray):
        found = exp.JSONExtract(this=node.this.copy(), expression=node.expression.copy())
        is_array = rules.datetime.call("json_type", found).eq("ARRAY")
        return exp.case().when(is_array, node)
    return node


def exact_unix_seconds(statement, context):
    """UNIX_SECONDS divides floats, which rounds a far time's last microsecond up."""
    for call in list(statement.find_all(exp.UnixSeconds)):
        call.set("this", rules.datetime.call("date_trunc", exp.Literal.string("second"), call.this))
    return statement


if __name__ == "__main__":
    descriptor, project, journal = sys.argv[1:]
    # SQLGlot warns of each partition clause, which DuckDB has no use for.
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    keep_in_memory(project)
    name_created_tables()
    refuse_another_layout()
    keep_safe_calls_in_merges()
    date_partitions(project)
    require_partition_filters()
    keep_journal(Path(journal))
    rules.NODE_RULES += [datetime_in_zone_column, null_unless_array]
    rules.STATEMENT_RULES.insert(0, exact_unix_seconds)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    server.run([socket.socket(fileno=int(descriptor))])
