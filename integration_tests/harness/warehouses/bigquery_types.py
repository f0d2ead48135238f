"""Type-checks statements with ZetaSQL, BigQuery's own analyzer. local-bigquery is too lax."""

import itertools
import re
from functools import cache

import sqlglot
from google.protobuf.empty_pb2 import Empty
from sqlglot.tokens import TokenType
from zetasql.core.exceptions import ServerError
from zetasql.wasi._pb2.zetasql.local_service.local_service_pb2 import (
    AnalyzeRequest,
    AnalyzeResponse,
    LanguageOptionsRequest,
)
from zetasql.wasi._pb2.zetasql.proto.options_pb2 import LanguageOptionsProto
from zetasql.wasi._pb2.zetasql.public import type_pb2

from . import zetasql_patches

_TABLE_NAME = re.compile(r"`([\w-]+)`\.`(\w+)`\.`(\w+)`")
_PARTITIONS_VIEW = re.compile(r"`([\w-]+)`\.`(\w+)`\.(INFORMATION_SCHEMA)\.(PARTITIONS)")
_PARTITIONS_COLUMNS = tuple(
    (name, type_pb2.TypeProto(type_kind=f"TYPE_{kind}").SerializeToString())
    for name, kind in [
        ("table_name", "STRING"),
        ("partition_id", "STRING"),
        ("last_modified_time", "TIMESTAMP"),
    ]
)
INGESTION_TIME = "_PARTITIONTIME"
_KINDS = {"INTEGER": "INT64", "FLOAT": "DOUBLE", "BOOLEAN": "BOOL"}

# {(a statement's shape, the tables that it names): the columns that it creates, if any}
_accepted = {}


class RejectedStatementError(Exception):
    """ZetaSQL refuses a statement, so BigQuery would."""


class TypeChecker:
    """Checks statements in the order they ran.

    A table that one of them created has the types that ZetaSQL gave it. For any other,
    `describe("project.dataset.table")` gives the SchemaFields.
    """

    def __init__(self, describe):
        self._describe = describe
        self._tables = {}
        self.checked = 0

    def forget_tables(self):
        self._tables.clear()

    def check(self, script):
        tokens = sqlglot.tokenize(script, "bigquery")
        for is_end, group in itertools.groupby(
            tokens, lambda token: token.token_type == TokenType.SEMICOLON
        ):
            if not is_end:
                statement = list(group)
                self._check(script[statement[0].start : statement[-1].end + 1], _shape(statement))

    def _check(self, sql, shape):
        verb = shape[0].lower()
        names = _TABLE_NAME.findall(sql)
        target = names.pop(0) if names and verb in ("create", "drop") else None
        tables = {name: self._columns(name) for name in names}
        tables |= dict.fromkeys(_PARTITIONS_VIEW.findall(sql), _PARTITIONS_COLUMNS)
        # The check comes after the fact, when the table already has the column.
        for added in re.findall(r"(?i)\badd column (\w+)", sql):
            tables[names[0]] = tuple(column for column in tables[names[0]] if column[0] != added)
        key = shape, tuple(tables.items())
        if key not in _accepted:
            _accepted[key] = _analyze(sql, tables)
        self.checked += 1
        if verb == "alter":
            self._tables.pop(names[0])
        elif target and _accepted[key]:
            self._tables[target] = _accepted[key]

    def _columns(self, name):
        if name not in self._tables:
            self._tables[name] = tuple(
                (field.name, _type_of(field).SerializeToString())
                for field in self._describe(".".join(name))
            )
        return self._tables[name]


def _shape(tokens):
    """A statement without its comments, its spacing and the values of its literals."""
    return tuple(
        re.sub(r"\d+", "0", token.text)
        if token.token_type == TokenType.NUMBER
        else "''"
        if token.token_type == TokenType.STRING
        else token.text
        for token in tokens
    )


def _type_of(field):
    if field.field_type == "RECORD":
        fields = [{"field_name": f.name, "field_type": _type_of(f)} for f in field.fields]
        single = type_pb2.TypeProto(type_kind="TYPE_STRUCT", struct_type={"field": fields})
    else:
        kind = _KINDS.get(field.field_type, field.field_type)
        single = type_pb2.TypeProto(type_kind=f"TYPE_{kind}")
    if field.mode == "REPEATED":
        return type_pb2.TypeProto(type_kind="TYPE_ARRAY", array_type={"element_type": single})
    return single


@cache
def _language():
    language = zetasql_patches.client().call_grpc_func(
        "ZetaSqlLocalService_GetLanguageOptions",
        LanguageOptionsRequest(maximum_features=True),
        LanguageOptionsProto,
    )
    language.product_mode = "PRODUCT_EXTERNAL"
    # With none listed, it takes every kind of statement.
    language.ClearField("supported_statement_kinds")
    return language


def _analyze(sql, tables):
    language = _language()
    request = AnalyzeRequest(
        sql_statement=sql,
        options={"language_options": language, "prune_unused_columns": True},
        simple_catalog={"builtin_function_options": {"language_options": language}},
    )
    for (*path, name), columns in tables.items():
        catalog = request.simple_catalog
        for part in path:
            catalog = next((c for c in catalog.catalog if c.name == part), None) or (
                catalog.catalog.add(name=part)
            )
        table = catalog.table.add(name=name)
        for column, data_type in columns:
            table.column.add(
                name=column, is_writable_column=True, is_pseudo_column=column == INGESTION_TIME
            ).type.ParseFromString(data_type)
    # Only a new table's columns are wanted.
    creates = sql.lower().startswith("create")
    try:
        response = zetasql_patches.client().call_grpc_func(
            "ZetaSqlLocalService_Analyze", request, AnalyzeResponse if creates else Empty
        )
    except ServerError as error:
        place = re.search(r"\[at (\d+):", str(error))
        line = int(place[1]) if place else 1
        excerpt = "\n".join(sql.split("\n")[max(line - 6, 0) : line + 5])
        raise RejectedStatementError(f"{error}\n{sql[:120]}\n...\n{excerpt}") from None
    return _created_columns(response.resolved_statement) if creates else ()


def _created_columns(node):
    # A node is wrapped once for each class above it, and holds their fields under `parent`.
    while node.DESCRIPTOR.name.startswith("Any"):
        node = getattr(node, node.WhichOneof("node"))
    while not hasattr(node, "output_column_list") and hasattr(node, "parent"):
        node = node.parent
    return tuple(
        (output.name, output.column.type.SerializeToString())
        for output in getattr(node, "output_column_list", [])
    )
