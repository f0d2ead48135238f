{# The columns and types, in lower case, of those named tables that stand in a relation's schema. #}
{% macro describe_tables(relation, names) %}
    {% set tables = {} %}
    {% for table, column, data_type in adapter.dispatch('list_columns', 'footfall')(relation, names) %}
        {% do tables.setdefault(table | lower, {}).update({column | lower: data_type | lower}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro default__list_columns(relation, names) %}
    {% set rows = [] %}
    {% for name in names %}
        {% for column in adapter.get_columns_in_relation(relation.replace_path(identifier=name)) %}
            {% do rows.append([name, column.name, column.data_type]) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro duckdb__list_columns(relation, names) %}
    {% set query %}
        select table_name, column_name, data_type
        from information_schema.columns
        where
            lower(table_catalog) = {{ footfall.text_literal(relation.database | lower) }}
            and lower(table_schema) = {{ footfall.text_literal(relation.schema | lower) }}
            and lower(table_name) in ({{ footfall.text_literals(names | map('lower')) }})
        order by table_name, ordinal_position
    {% endset %}
    {{ return(run_query(query).rows) }}
{% endmacro %}


{# The catalog answers many times faster than information_schema. #}
{% macro postgres__list_columns(relation, names) %}
    {% set query %}
        select relname, attname, format_type(atttypid, null) as data_type
        from pg_catalog.pg_class
        inner join pg_catalog.pg_namespace on pg_namespace.oid = relnamespace
        inner join pg_catalog.pg_attribute on attrelid = pg_class.oid
        where
            current_database() = {{ footfall.text_literal(relation.database) }}
            and nspname = {{ footfall.text_literal(relation.schema) }}
            and relname in ({{ footfall.text_literals(names) }})
            and attnum > 0
            and not attisdropped
        order by relname, attnum
    {% endset %}
    {{ return(run_query(query).rows) }}
{% endmacro %}


{# Unlike information_schema, this also covers other databases and late-binding views. #}
{% macro redshift__list_columns(relation, names) %}
    {% set query %}
        select table_name, column_name, data_type
        from svv_all_columns
        where
            database_name = {{ footfall.text_literal(relation.database | lower) }}
            and schema_name = {{ footfall.text_literal(relation.schema | lower) }}
            and table_name in ({{ footfall.text_literals(names | map('lower')) }})
        order by table_name, ordinal_position
    {% endset %}
    {{ return(run_query(query).rows) }}
{% endmacro %}


{# `describe` cuts a long struct's fields short, and typeof() does not. It reads no row. #}
{% macro spark__list_columns(relation, names) %}
    {% set rows = [] %}
    {% for name in names %}
        {% set columns = footfall.default__list_columns(relation, [name]) %}
        {% set types, questions = {}, {} %}
        {% for _, column, data_type in columns if 'more field' in data_type %}
            {% do questions.update({column: 'typeof(first(' ~ adapter.quote(column) ~ '))'}) %}
        {% endfor %}
        {% if questions %}
            {% set table = relation.replace_path(identifier=name) %}
            {% set query = 'select ' ~ questions.values() | join(', ') ~ ' from ' ~ table ~ ' where false' %}
            {% do types.update(zip(questions, run_query(query).rows[0])) %}
        {% endif %}
        {% for _, column, data_type in columns %}
            {% do rows.append([name, column, types.get(column, data_type)]) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# Loaders shred entities only on these. Elsewhere, looking for their tables would be a waste. #}
{% macro has_entity_tables() %}
    {{ return(adapter.dispatch('has_entity_tables', 'footfall')()) }}
{% endmacro %}


{% macro default__has_entity_tables() %} {{ return(false) }} {% endmacro %}


{% macro duckdb__has_entity_tables() %} {{ return(true) }} {% endmacro %}


{% macro postgres__has_entity_tables() %} {{ return(true) }} {% endmacro %}
