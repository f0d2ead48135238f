{% macro text_literal(value) %}
    {{ return(adapter.dispatch('text_literal', 'footfall')(value | string)) }}
{% endmacro %}


{% macro default__text_literal(value) %}
    {{ return("'" ~ value | replace("'", "''") ~ "'") }}
{% endmacro %}


{# On the others a backslash escapes, and on some a doubled quote or a line break ends the text. #}
{% macro backslash_literal(value) %}
    {% set escaped = value | replace('\\', '\\\\') | replace("'", "\\'") %}
    {{ return("'" ~ escaped | replace('\n', '\\n') | replace('\r', '\\r') ~ "'") }}
{% endmacro %}


{# dbt-redshift splits statements as if every quote after a backslash were escaped, hence the octal. #}
{% macro redshift__text_literal(value) %}
    {% set literal = footfall.default__text_literal(value | replace('\\', '\\\\')) %}
    {{ return(literal | replace("\\\\'", "\\134'")) }}
{% endmacro %}


{% macro snowflake__text_literal(value) %}
    {{ return(footfall.backslash_literal(value)) }}
{% endmacro %}


{% macro bigquery__text_literal(value) %}
    {{ return(footfall.backslash_literal(value)) }}
{% endmacro %}


{# Spark also fills in ${...} from its configuration before it parses. #}
{% macro spark__text_literal(value) %}
    {{ return(footfall.backslash_literal(value) | replace('${', '\\u0024{')) }}
{% endmacro %}


{% macro text_literals(values) %}
    {% set literals = [] %}
    {% for value in values %} {% do literals.append(footfall.text_literal(value)) %} {% endfor %}
    {{ return(literals | join(', ')) }}
{% endmacro %}


{# Patterns keep to what POSIX, RE2 and Java share: no lookaround and no backslash classes. #}
{% macro has_match(text, pattern) %}
    {{ return(footfall.text_function('has_match', text, footfall.text_literal(pattern))) }}
{% endmacro %}


{% macro strip_leading(text, characters) %}
    {{ return(footfall.text_function('strip_leading', text, footfall.text_literal(characters))) }}
{% endmacro %}


{% macro strip_spaces(text) %}
    {{ return(footfall.text_function('strip_spaces', text)) }}
{% endmacro %}


{% macro strip_trailing_spaces(text) %}
    {{ return(footfall.text_function('strip_trailing_spaces', text)) }}
{% endmacro %}


{# The part of some text at a position from 1, or null. #}
{% macro split_part(text, separator, position) %}
    {% set part = footfall.text_function('split_part', text, footfall.text_literal(separator), position) %}
    {{ return('nullif(' ~ part ~ ", '')") }}
{% endmacro %}


{# MD5, in hexadecimal. #}
{% macro digest(text) %}
    {{ return(footfall.cast_to(footfall.text_function('digest', text), 'id')) }}
{% endmacro %}


{% macro text_function(name) %}
    {{ return(footfall.dialect('text_functions')[name].format(*varargs)) }}
{% endmacro %}


{% macro default__text_functions() %}
    {{ return({
        'has_match': '({0} ~ {1})',
        'strip_leading': 'ltrim({0}, {1})',
        'strip_spaces': 'trim({0})',
        'strip_trailing_spaces': 'rtrim({0})',
        'split_part': 'split_part({0}, {1}, {2})',
        'digest': 'md5({0})',
        'id_shortcut': '',
    }) }}
{% endmacro %}


{# Trimming is slow, so an id that plainly needs none is spared it. #}
{% macro postgres__text_functions() %}
    {% set shortcut = "when {0} collate \"C\" >= '1' and {0} not like '% ' and octet_length({0}) > 9 then {0}" %}
    {{ return(dict(footfall.default__text_functions(), id_shortcut=shortcut)) }}
{% endmacro %}


{% macro redshift__text_functions() %}
    {{ return(footfall.default__text_functions()) }}
{% endmacro %}


{# DuckDB's ~ must match the whole text. #}
{% macro duckdb__text_functions() %}
    {% set shortcut = "when {0} >= '1' and {0} not like '% ' and length({0}) > 9 then {0}" %}
    {{ return(dict(footfall.default__text_functions(), has_match='regexp_matches({0}, {1})', id_shortcut=shortcut)) }}
{% endmacro %}


{# So must Snowflake's regexp_like(). #}
{% macro snowflake__text_functions() %}
    {{ return(dict(footfall.default__text_functions(), has_match='(regexp_instr({0}, {1}) > 0)')) }}
{% endmacro %}


{# BigQuery's plain trim() and rtrim() also take tabs and line breaks. #}
{% macro bigquery__text_functions() %}
    {{ return(dict(
        footfall.default__text_functions(),
        has_match='regexp_contains({0}, {1})',
        strip_spaces="trim({0}, ' ')",
        strip_trailing_spaces="rtrim({0}, ' ')",
        split_part='split({0}, {1})[safe_ordinal({2})]',
        digest='to_hex(md5({0}))',
    )) }}
{% endmacro %}


{% macro spark__text_functions() %}
    {{ return(dict(
        footfall.default__text_functions(),
        has_match='({0} rlike {1})',
        strip_leading='trim(leading {1} from {0})',
    )) }}
{% endmacro %}
