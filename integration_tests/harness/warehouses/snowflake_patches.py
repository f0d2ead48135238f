"""What it takes for fakesnow to run dbt-snowflake's incremental models."""

import re

from fakesnow.cursor import FakeSnowflakeCursor
from fakesnow.variables import Variables
from snowflake.connector.errors import ProgrammingError
from sqlglot import exp

# DuckDB cannot write to fakesnow's own catalog and to a database in one transaction.
_IGNORED = re.compile(
    r"(?is)\s*(/\*.*?\*/\s*)?(begin|commit|alter session (un)?set query_tag|alter table \S+ cluster by)\b"
)
_execute = FakeSnowflakeCursor.execute
_explode = FakeSnowflakeCursor._transform_explode


def execute(cursor, command, *args, **options):
    if _IGNORED.match(command):
        command = "select 'Statement executed successfully.' as status"
    try:
        return _execute(cursor, command, *args, **options)
    except ProgrammingError:
        raise
    except Exception as error:
        # Anything else becomes an HTTP 500, which the connector retries without end.
        raise ProgrammingError(msg=repr(error), errno=1, sqlstate="XX000") from error


def explode(cursor, statement):
    if isinstance(statement, exp.Create):
        # DuckDB keeps temporary objects outside every schema.
        for temporary in list(statement.find_all(exp.TemporaryProperty)):
            temporary.pop()
    if isinstance(statement, exp.Merge):
        # Snowflake takes a bare inserted column from the source, and fakesnow finds it ambiguous.
        for column in statement.find(exp.Insert).expression.find_all(exp.Column):
            column.set("table", exp.to_identifier(statement.args["using"].alias))
    return _explode(cursor, statement)


FakeSnowflakeCursor.execute = execute
FakeSnowflakeCursor._transform_explode = explode
# fakesnow takes `$name` for a session variable even inside a literal.
Variables.inline_variables = lambda variables, sql: sql
