"""Goes through a text file line by line, which is slow, after DuckDB's reader has refused it.

DuckDB stops at the first fault and numbers records rather than lines, so it cannot say where
to look in a file with blank lines or quoted line breaks.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from footfall.errors import FootfallError
from footfall.loading.files import open_text
from footfall.loading.sources import NULL_MARKS, Source, TextSource

MAX_REPORTED = 10
NOT_UTF8 = re.compile("[\udc80-\udcff]")


class BadLinesError(FootfallError):
    """Lists (line, problem) pairs. One more than MAX_REPORTED means that there are others."""

    def __init__(self, source: Source, problems: list[tuple[int, str]]) -> None:
        unit = "line" if isinstance(source, TextSource) else "row"
        report = [f"{source.path}, {unit} {n}: {problem}" for n, problem in problems[:MAX_REPORTED]]
        if len(problems) > MAX_REPORTED:
            report.append(f"There are more bad {unit}s after these.")
        super().__init__("\n".join(report))


def tidy(source: TextSource, scratch: Path) -> TextSource:
    """Report malformed lines; if there are none, give a copy that DuckDB's strict reader takes.

    The copy has one kind of line end, no padding after separators and no blank rows.
    """
    copy = scratch / uuid4().hex
    width = len(source.columns)
    problems = []
    with copy.open("w", encoding="utf-8", newline="") as file:
        file.write("-\r\n" * source.header_line)
        writer = csv.writer(file, _dialect(source))
        for line, fields in _records(source):
            if problem := _malformation(fields, width):
                problems.append((line, problem))
                if len(problems) > MAX_REPORTED:
                    break
            elif not problems:
                writer.writerow(fields)
    if problems:
        raise BadLinesError(source, problems)
    return replace(source, content=copy)


def line_numbers(source: TextSource, rows: list[int]) -> list[int]:
    """The lines on which these rows start. Rows ascend, count from 1 and leave out blank ones."""
    lines = []
    for row, (line, _) in enumerate(_records(source), start=1):
        if row in rows:
            lines.append(line)
        if row == rows[-1]:
            break
    return lines


def _malformation(fields: list[str], width: int) -> str | None:
    if len(fields) != width:
        return f"expected {width} fields, found {len(fields)}"
    if NOT_UTF8.search("".join(fields)):
        return "this is not UTF-8 text; save the file as UTF-8"
    return None


def _dialect(source: TextSource) -> type[csv.Dialect]:
    class Dialect(csv.excel):
        delimiter = source.separator
        quoting = csv.QUOTE_NONE if source.is_enriched else csv.QUOTE_MINIMAL
        quotechar = None if source.is_enriched else '"'
        skipinitialspace = source.padded
        strict = True

    return Dialect


def _records(source: TextSource) -> Iterator[tuple[int, list[str]]]:
    """Each row of the user's file that is not blank, with the line on which it starts."""
    blanks = {""} if source.is_enriched else {"", *NULL_MARKS}
    with open_text(source.path) as file:
        for _ in range(source.header_line):
            file.readline()
        reader = csv.reader(file, _dialect(source))
        line = source.header_line + 1
        try:
            for fields in reader:
                if any(field.strip(" ") not in blanks for field in fields):
                    yield line, fields
                line = source.header_line + reader.line_num + 1
        except csv.Error as error:
            problem = f"an unmatched quote or an overlong field ({error})"
            raise BadLinesError(source, [(line, problem)]) from error
