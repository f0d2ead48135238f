"""Reads the statements that dbt executed, to see what they would cost on the real warehouse."""

import re

import sqlglot
from sqlglot import exp

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_READS_OR_WRITES = re.compile(r"(?i)\b(select|merge|delete|update)\b")


def parse(statements, dialect):
    """The trees of those statements that read or write rows."""
    return [
        tree
        for sql in statements
        if _READS_OR_WRITES.search(sql)
        for tree in sqlglot.parse(sql, dialect)
        if tree
    ]


def written_table(tree):
    """The name of the table that a statement creates or changes, or ''."""
    is_write = isinstance(tree, exp.Create | exp.Insert | exp.Merge | exp.Delete | exp.Update)
    table = tree.this.find(exp.Table) if is_write else None
    return table.name.lower() if table else ""


def scans(tree, schema):
    """(table name, the condition it is read under) for each read of a table in a schema."""
    return [
        (table.name.lower(), table.parent_select.args.get("where"))
        for table in tree.find_all(exp.Table)
        if table.db.lower() == schema and table.parent_select
    ]


def unbounded_columns(tree, dated_by):
    """(table, column) for all that a statement reads of dated tables with no literal bounds."""
    found = set()
    for table in tree.find_all(exp.Table):
        name, select = table.name.lower(), table.parent_select
        if name in dated_by and select and not is_bounded(select.args.get("where"), dated_by[name]):
            read = [
                column.name.lower()
                for column in select.find_all(exp.Column)
                if column.parent_select is select and column.table in ("", table.alias_or_name)
            ]
            found |= {(name, column) for column in read + ["*"] * select.is_star}
    return found


def target_condition(tree):
    """What picks the stored rows that a merge, delete or update touches. None for the others."""
    if isinstance(tree, exp.Merge):
        return tree.args["on"]
    if isinstance(tree, exp.Delete | exp.Update):
        return tree.args.get("where") or exp.true()
    return None


def is_bounded(condition, column):
    """Whether a condition keeps a bare column from a literal time on, or to null, in every case.

    A filter that lets every time through, to satisfy BigQuery, does not count.
    """
    return _has_start(condition, column) and not may_read(condition, column, "0500-01-01")


def _has_start(condition, column):
    match condition:
        case exp.Where() | exp.Paren():
            return _has_start(condition.this, column)
        case exp.And():
            return any(_has_start(part, column) for part in condition.flatten())
        case exp.Or():
            return all(_has_start(part, column) for part in condition.flatten())
        case exp.Boolean():
            return not condition.this
        case exp.GTE() | exp.Is() if _is_column(condition.this, column):
            return isinstance(condition.expression, exp.Null) or _is_time(condition.expression)
    return False


def may_read(condition, column, day):
    """Whether a condition's literals let through rows whose bare column is at noon on a day."""
    match condition:
        case exp.Where() | exp.Paren():
            return may_read(condition.this, column, day)
        case exp.And():
            return all(may_read(part, column, day) for part in condition.flatten())
        case exp.Or():
            return any(may_read(part, column, day) for part in condition.flatten())
        case exp.Boolean():
            return condition.this
        case exp.Is() if _is_column(condition.this, column):
            return False
        case exp.GTE() | exp.LT() if _is_column(condition.this, column):
            if not condition.expression.find(exp.Column, exp.Select):
                is_before = f"{day} 12:00:00" < condition.expression.find(exp.Literal).name
                return is_before == isinstance(condition, exp.LT)
    return True


def _is_column(node, name):
    return isinstance(node, exp.Column) and node.name.lower() == name


def _is_time(node):
    literal = node.find(exp.Literal)
    return bool(literal and _DATE.match(literal.name)) and not node.find(exp.Column, exp.Select)
