"""What it takes for dbt-redshift and its own driver to work against Postgres."""

import re
import struct

import redshift_connector
from redshift_connector import core

# Run in each new database. Functions go in pg_catalog, where no search path can hide them.
CATALOG = """
set allow_system_table_mods = on;

create function pg_catalog.pg_get_late_binding_view_cols() returns setof record
language plpgsql as 'begin return; end';

create view pg_catalog.svv_external_columns as
select 0 as columnnum, ''::name as schemaname, ''::name as tablename, ''::name as columnname,
    ''::varchar as external_type
where false;

create view pg_catalog.svv_all_columns as
select table_catalog::text as database_name, table_schema::text as schema_name, table_name::text,
    column_name::text, ordinal_position::integer, data_type::text
from information_schema.columns;

create function pg_catalog.convert_timezone(text, text, timestamp) returns timestamp
language sql immutable as 'select timezone($2, timezone($1, $3))';

create function pg_catalog.datediff(text, timestamp, timestamp) returns bigint
language sql immutable as $$
    select (extract(epoch from date_trunc($1, $3) - date_trunc($1, $2))
        / extract(epoch from ('1 ' || $1)::interval))::bigint
$$;
"""

# Clauses about storage, which change no result, and Redshift's bare name for a date part.
_REWRITES = {
    r"diststyle key distkey \(\w+\)|compound sortkey\([\w,]+\)|with no schema binding": "",
    r"\b(datediff)\((\w+),": r"\1('\2',",
}
_REDSHIFT_SETTINGS = re.compile(
    rb"(client_protocol_version|driver_version|os_version|driver_discovery_version)\0[^\0]*\0"
)


class _Connection(core.Connection):
    def __init__(self, host, port, **options):
        self._startup = []
        socket = f"{host}/.s.PGSQL.{port}"
        super().__init__(**options | {"host": host, "port": port, "unix_sock": socket})

    @property
    def _write(self):
        return self._send if len(self._startup) == 2 else self._start_up

    @_write.setter
    def _write(self, send):
        self._send = send

    def _start_up(self, data):
        """The first message comes as a length and a body, with settings that Postgres refuses."""
        self._startup.append(data)
        if len(self._startup) == 2:
            body = _REDSHIFT_SETTINGS.sub(b"", data)
            self._send(struct.pack("!i", len(body) + 4) + body)

    def handle_PARAMETER_STATUS(self, data, statement):
        """The driver cannot parse a version such as `15.4 (Debian 15.4-1)`."""
        data = re.sub(rb"^(server_version\0[\d.]+)[^\0]*", rb"\1", data)
        super().handle_PARAMETER_STATUS(data, statement)

    def execute(self, cursor, operation, values):
        for pattern, replacement in _REWRITES.items():
            operation = re.sub(pattern, replacement, operation)
        super().execute(cursor, operation, values)


redshift_connector.Connection = _Connection
