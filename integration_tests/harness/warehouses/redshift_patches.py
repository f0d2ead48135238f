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

create domain pg_catalog.super as jsonb;

create view pg_catalog.svv_all_columns as
select table_catalog::text as database_name, table_schema::text as schema_name, table_name::text,
    column_name::text, ordinal_position::integer,
    coalesce(domain_name, data_type)::text as data_type
from information_schema.columns;

create function pg_catalog.convert_timezone(text, text, timestamp) returns timestamp
language sql immutable as 'select timezone($2, timezone($1, $3))';

create function pg_catalog.datediff(text, timestamp, timestamp) returns bigint
language sql immutable as $$
    select (extract(epoch from date_trunc($1, $3) - date_trunc($1, $2))
        / extract(epoch from ('1 ' || $1)::interval))::bigint
$$;

create function pg_catalog.dateadd(text, integer, date) returns timestamp
language sql immutable as $$ select $3 + $2 * ('1 ' || $1)::interval $$;

create function pg_catalog.getdate() returns timestamp
language sql stable as $$ select date_trunc('second', localtimestamp) $$;

create function pg_catalog.refuse_cast(boolean) returns text language plpgsql stable
as $$ begin raise 'cannot cast type boolean to character varying'; end $$;

update pg_cast set castfunc = 'refuse_cast'::regproc where castfunc = 'text(boolean)'::regprocedure;

create function pg_catalog.try_timestamptz(text) returns timestamptz language plpgsql
as $$ begin return $1::timestamptz; exception when data_exception then return null; end $$;

create function pg_catalog.try_json(text) returns jsonb language plpgsql
as $$ begin return $1::jsonb; exception when data_exception then return null; end $$;

create function pg_catalog.json_parse(text) returns super language sql as 'select $1::super';

create function pg_catalog.json_serialize(super) returns text language sql as 'select $1::text';

create function pg_catalog.is_scalar(super) returns boolean
language sql as $$ select jsonb_typeof($1) not in ('array', 'object', 'null') $$;

create function pg_catalog.json_extract_path_text(text, text, boolean) returns text
language sql as 'select try_json($1) ->> $2';

create function pg_catalog.json_extract_array_element_text(text, integer, boolean) returns text
language sql as 'select try_json($1) ->> $2';

create function pg_catalog.json_array_length(text, boolean) returns integer language sql as $$
    select jsonb_array_length(json) from try_json($1) as json where jsonb_typeof(json) = 'array'
$$;

create function pg_catalog.split_to_array(text, text) returns super
language sql as 'select to_jsonb(string_to_array($1, $2))::super';

create function pg_catalog.append_new(list text, item text, separator text) returns text
language sql as $$
    select case
        when item is null or item = any(string_to_array(list, separator)) then list
        else concat_ws(separator, list, item)
    end
$$;

create aggregate pg_catalog.listagg_distinct(text, text) (sfunc = append_new, stype = text);
"""

# Clauses about storage, which change no result, and syntax that no Postgres function can have.
_REWRITES = {
    # A table's name may have 127 characters on Redshift. The catalog here holds the first 63.
    r"'(com_\w{59})\w+'": r"'\1'",
    r"(diststyle key )?distkey \(\w+\)|(compound )?sortkey ?\([\w,]+\)|with no schema binding": "",
    r"\bdatediff\(\s*(\w+),": r"datediff('\1',",
    r"\bdateadd\(\s*(\w+),": r"dateadd('\1',",
    r"(?s)\btry_cast\((.*?) as timestamptz\)": r"try_timestamptz(\1)",
    r"(?s)\blistagg\(distinct (.*?)\) within group \(": r"listagg_distinct(\1 ",
    r"(?s)\blistagg\((.*?)\) within group \(": r"string_agg(\1 ",
}
_REDSHIFT_SETTINGS = re.compile(
    rb"(client_protocol_version|driver_version|os_version|driver_discovery_version)\0[^\0]*\0"
)


def for_postgres(sql):
    for pattern, replacement in _REWRITES.items():
        sql = re.sub(pattern, replacement, sql)
    return sql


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
        super().execute(cursor, for_postgres(operation), values)
        # Redshift refuses a key that is not a column.
        if keys := re.findall(r"(?:distkey |sortkey)\(([\w,]+)\)", operation):
            table = re.search(r"\bcreate\s+(?:temporary\s+)?table\s+(\S+)", operation)[1]
            super().execute(self.cursor(), f"select {', '.join(keys)} from {table} limit 0", ())


redshift_connector.Connection = _Connection
