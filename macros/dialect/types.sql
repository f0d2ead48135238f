{#
    `timestamp` is a UTC time and `clock` a wall-clock time. An `id` is text that sorts bytewise,
    and `long_text` may pass 1,024 bytes.
#}
{% macro cast_to(value, type) %}
    {% set names = footfall.dialect('type_names') %}
    {% set name = names.get(type) or names.setdefault(type, footfall.type_name(type)) %}
    {# BigQuery's cast takes no scale. #}
    {% if name == 'numeric' %} {{ return('round(cast(' ~ value ~ ' as numeric), 6)') }} {% endif %}
    {% set cast = 'cast(' ~ value ~ ' as ' ~ name ~ ')' %}
    {{ return('(' ~ cast ~ names.id_collation ~ ')' if type == 'id' and 'id_collation' in names else cast) }}
{% endmacro %}


{# Text of any length that compares byte by byte, which is much faster. #}
{% macro bytewise(text) %}
    {{ return('(' ~ text ~ footfall.dialect('type_names').get('id_collation', '') ~ ')') }}
{% endmacro %}


{% macro type_name(type) %}
    {% set names = footfall.dialect('type_names') %}
    {{ return(names.get(type, names.text if type in ['id', 'long_text'] else type)) }}
{% endmacro %}


{% macro default__type_names() %}
    {{ return({'text': 'text', 'decimal': 'decimal(28, 6)', 'float': 'double precision', 'clock': 'timestamp'}) }}
{% endmacro %}


{# Postgres otherwise sorts by the database's locale, which is also much slower. #}
{% macro postgres__type_names() %}
    {{ return(dict(footfall.default__type_names(), id_collation=' collate "C"')) }}
{% endmacro %}


{# Redshift's `text` would cut values at 256 bytes. #}
{% macro redshift__type_names() %}
    {{ return(dict(footfall.default__type_names(), text='varchar(1024)', long_text='varchar(65535)')) }}
{% endmacro %}


{% macro snowflake__type_names() %}
    {{ return({'text': 'varchar', 'decimal': 'number(28, 6)', 'float': 'double', 'timestamp': 'timestamp_ntz', 'clock': 'timestamp_ntz'}) }}
{% endmacro %}


{% macro bigquery__type_names() %}
    {{ return({
        'text': 'string', 'decimal': 'numeric', 'integer': 'int64', 'bigint': 'int64', 'float': 'float64', 'clock': 'datetime',
    }) }}
{% endmacro %}


{# Spark reads and buckets a plain `timestamp` in the session's zone. #}
{% macro spark__type_names() %}
    {{ return({'text': 'string', 'decimal': 'decimal(28, 6)', 'float': 'double', 'timestamp': 'timestamp_ntz', 'clock': 'timestamp_ntz'}) }}
{% endmacro %}


{# A source column's name, in case it is a reserved word. #}
{% macro quoted(name) %} {{ return(adapter.dispatch('quoted', 'footfall')(name)) }} {% endmacro %}


{% macro default__quoted(name) %} {{ return(adapter.quote(name)) }} {% endmacro %}


{% macro snowflake__quoted(name) %} {{ return(adapter.quote(name | upper)) }} {% endmacro %}
