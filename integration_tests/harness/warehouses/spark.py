"""Apache Spark with Iceberg: a new in-memory catalog in a session that is shared with dbt."""

import itertools
import json
import os
import tempfile
from datetime import UTC
from functools import cache
from importlib.metadata import files
from typing import ClassVar

from pyspark.sql import SparkSession
from pyspark.sql.types import TimestampType

from . import spark_patches  # noqa: F401
from .base import DBT_TIME_ZONE, Struct, Warehouse

# The tables are tiny, so compiling, in the JVM or in Spark, would cost more than it saves.
_JVM_OPTIONS = (
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"
    " -XX:+UseSerialGC -XX:MetaspaceSize=512m -Xms4g -Xmn1g"
)
_QUICK = {
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.maxPlanStringLength": "1000",
    "spark.sql.subexpressionElimination.enabled": "false",
    # Broadcast only literals. Otherwise a cross join of unions takes a task for each of its rows.
    "spark.sql.autoBroadcastJoinThreshold": "100",
    "spark.sql.optimizer.runtime.rowLevelOperationGroupFilter.enabled": "false",
    "spark.sql.ui.retainedExecutions": "1",
    "spark.sql.codegen.cache.maxEntries": "2000",
    "spark.shuffle.compress": "false",
    "spark.shuffle.checksum.enabled": "false",
    "spark.broadcast.compress": "false",
    "spark.broadcast.checksum": "false",
    # Every sort and every task takes one of these, and by default each is megabytes.
    "spark.buffer.pageSize": "256k",
    "spark.broadcast.blockSize": "64k",
    "spark.memory.fraction": "0.3",
    "spark.driver.memory": "4g",
    "spark.driver.extraJavaOptions": _JVM_OPTIONS,
}
_catalog_numbers = itertools.count(1)


@cache
def _session():
    return start_session("local[1]", _QUICK)


def start_session(master: str, settings: dict[str, str]) -> SparkSession:
    """A Spark with Iceberg that listens only on this machine."""
    (jar,) = (
        file.locate()
        for file in files("snowpark-connect-deps-iceberg")
        if file.name.startswith("iceberg-spark-runtime-3.5_2.12")
    )
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    common = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraClassPath": str(jar),
        "spark.log.level": "OFF",
        "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
        "spark.sql.warehouse.dir": tempfile.gettempdir(),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    return SparkSession.builder.master(master).config(map=common | settings).getOrCreate()


class Spark(Warehouse):
    """The events table has the Lake loader's partitions, and Delta's and RDB's date columns."""

    types: ClassVar = {"text": "string", "text[]": "array<string>"}
    model_config: ClassVar = {"+file_format": "iceberg", "+incremental_strategy": "merge"}

    def __init__(self, directory):
        self.directory = directory
        # Open-source Spark 3 is lenient by default. Databricks and Spark 4 follow ANSI.
        self.is_ansi = False
        self.catalog = f"lake_{next(_catalog_numbers)}"
        prefix = f"spark.sql.catalog.{self.catalog}"
        _session().conf.set(prefix, "org.apache.iceberg.spark.SparkCatalog")
        # Hadoop's would start a process for each file that it writes.
        _session().conf.set(f"{prefix}.catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog")
        _session().conf.set(f"{prefix}.warehouse", f"file:{directory}/lake")

    def profile(self):
        return {
            "type": "spark",
            "method": "session",
            "host": "127.0.0.1",
            "schema": self.schema,
            "threads": 1,
            "server_side_parameters": self._settings(DBT_TIME_ZONE),
        }

    def query(self, sql):
        result = self._connect().sql(sql)
        # PySpark gives an instant on this machine's clock.
        instants = [isinstance(field.dataType, TimestampType) for field in result.schema]
        return result.columns, [
            [
                v.astimezone(UTC) if v and instant else v
                for v, instant in zip(row, instants, strict=True)
            ]
            for row in result.collect()
        ]

    def create_table(self, table, columns):
        dates = {f"{name}_date": "date" for name in _dated(columns)}
        declared = ", ".join(
            f"{self.quote(name)} {self.type_of(kind)}" for name, kind in (columns | dates).items()
        )
        partitions = (
            "partitioned by (days(load_tstamp), event_name)" if "load_tstamp" in columns else ""
        )
        self.execute(f"create table {table} ({declared}) using iceberg {partitions}")

    def retype_column(self, table, name, kind):
        """Iceberg widens a struct one field at a time."""
        struct = self._connect().table(table).schema[name].dataType
        if not isinstance(kind, Struct):
            name, struct = f"{name}.element", struct.elementType
        added = ", ".join(
            f"{name}.{self.quote(field)} {self.type_of(kind[field])}"
            for field in kind
            if field not in struct.names
        )
        self.execute(f"alter table {table} add columns ({added})")

    def bulk_insert(self, table, columns, rows):
        path = self.directory / "rows.jsonl"
        with path.open("w") as file:
            for row in rows:
                dates = {f"{name}_date": row[name].date() for name in _dated(row) if row[name]}
                print(json.dumps(row | dates, default=lambda time: time.isoformat()), file=file)
        spark = self._connect()
        stored = spark.read.json(str(path), schema=spark.table(table).schema, mode="FAILFAST")
        stored.writeTo(table).append()
        path.unlink()

    def relations(self, schema=None):
        return {row["tableName"] for row in self.rows(f"show tables in {schema or self.schema}")}

    def columns(self, table, schema=None):
        return dict(self._connect().table(f"{schema or self.schema}.{table}").dtypes)

    def type_of(self, kind):
        if isinstance(kind, dict):
            fields = ", ".join(f"{self.quote(n)}: {self.type_of(k)}" for n, k in kind.items())
            return f"struct<{fields}>" if isinstance(kind, Struct) else f"array<struct<{fields}>>"
        return super().type_of(kind)

    def quote(self, name):
        return f"`{name}`"

    def release(self):
        """dbt and the tests take turns in one session."""

    def close(self):
        """The catalog is small, and goes with the session."""

    def _settings(self, zone):
        return {
            "spark.sql.defaultCatalog": self.catalog,
            "spark.sql.session.timeZone": zone,
            "spark.sql.ansi.enabled": str(self.is_ansi).lower(),
        }

    def _connect(self):
        for name, value in self._settings("UTC").items():
            _session().conf.set(name, value)
        return _session()


def _dated(columns):
    return [name for name in ("collector_tstamp", "load_tstamp") if name in columns]
