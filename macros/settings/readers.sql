{# One reader for each kind of setting. Each also takes text, which is what env_var() gives. #}
{% macro refuse(message) %}
    {# check_settings() collects the messages, so a reader returns at once and may get an empty value. #}
    {% if not (execute and 'footfall_refusals' in graph) %}
        {% do footfall.stop(message) %}
    {% endif %}
    {% do graph.footfall_refusals.append(message) %}
    {{ return([]) }}
{% endmacro %}


{% macro refuse_setting(name, value, expected) %}
    {{ return(footfall.refuse(name ~ ' must be ' ~ expected ~ ', but it is ' ~ value | pprint ~ '.')) }}
{% endmacro %}


{% macro is_plain_name(value) %}
    {{ return(value is string and modules.re.fullmatch('[A-Za-z_][A-Za-z0-9_]*', value)) }}
{% endmacro %}


{% macro read_flag(name, value, rule) %}
    {% set text = value | string | lower %}
    {% if text not in ['true', 'false'] %}
        {{ return(footfall.refuse_setting(name, value, 'true or false')) }}
    {% endif %}
    {{ return(text == 'true') }}
{% endmacro %}


{% macro read_number(name, value, rule) %}
    {% if not modules.re.fullmatch('[0-9]{1,5}(\\.0)?', value | string) or value | int < rule.least %}
        {{ return(footfall.refuse_setting(
            name,
            value,
            'a whole number from ' ~ rule.least ~ ' to 99999' ~ (', or none' if rule.optional else ''),
        )) }}
    {% endif %}
    {{ return(value | int) }}
{% endmacro %}


{% macro read_name(name, value, rule) %}
    {% if value is not string or not modules.re.fullmatch('[\\w$][\\w$ .-]*', value) %}
        {{ return(footfall.refuse_setting(name, value, 'a name, without quotes')) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro read_names(name, value, rule) %}
    {% set names = footfall.read_texts(name, value, rule) %}
    {% for each in names or [value] %} {% do footfall.read_name(name, each, rule) %} {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro read_columns(name, value, rule) %}
    {{ return(footfall.read_texts(name, value, rule) | map('trim') | map('lower') | unique | list) }}
{% endmacro %}


{% macro read_date(name, value, rule) %}
    {% set parts = modules.re.fullmatch('([0-9]{4})-([0-9]{2})-([0-9]{2})', value | string) %}
    {% set year, month, day = parts.groups() | map('int') | list if parts else [0, 0, 0] %}
    {% set is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) %}
    {% set month_lengths = [0, 31, 29 if is_leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31] %}
    {% if not (year >= 1 and month <= 12 and 1 <= day <= month_lengths[month]) %}
        {{ return(footfall.refuse_setting(name, value, 'a date such as 2024-01-31')) }}
    {% endif %}
    {{ return(value | string) }}
{% endmacro %}


{% macro read_texts(name, value, rule) %}
    {% set texts = [value] if value is string else value %}
    {% if texts is not sequence or texts is mapping
        or texts | reject('string') | reject('integer') | list or '' in texts %}
        {{ return(footfall.refuse_setting(name, value, 'a list of non-empty texts')) }}
    {% endif %}
    {{ return(texts | map('string') | unique(true) | sort(case_sensitive=true)) }}
{% endmacro %}


{% macro read_timezone(name, value, rule) %}
    {% if value is not string or (
        value not in footfall.timezone_names() and value not in footfall.timezone_aliases()
    ) %}
        {{ return(footfall.refuse_setting(name, value, 'an IANA time zone such as Europe/London')) }}
    {% endif %}
    {{ return(footfall.timezone_aliases().get(value, value)) }}
{% endmacro %}


{% macro read_identifiers(name, value, rule) %}
    {% set expected = 'a list such as [{schema: atomic, field: ' ~ rule.default[0].field ~ '}]' %}
    {% if not value or value is string or value is mapping or value is not sequence %}
        {{ return(footfall.refuse_setting(name, value, expected)) }}
    {% endif %}
    {% set identifiers = [] %}
    {% for entry in value %}
        {% if not (footfall.is_plain_name(entry.schema) and footfall.is_plain_name(entry.field)) %}
            {{ return(footfall.refuse_setting(name, value, expected)) }}
        {% endif %}
        {% set entity = footfall.base_name(entry.schema) %}
        {% do identifiers.append({
            'schema': entity, 'field': entry.field | lower if entity == 'atomic' else entry.field,
        }) %}
    {% endfor %}
    {{ return(identifiers) }}
{% endmacro %}


{# A schema is named by its major version, however the user's loader spells it. #}
{% macro base_name(schema) %}
    {{ return(modules.re.sub('^(contexts|unstruct_event)_|(?<=[0-9])_[0-9]+_[0-9]+$', '', schema | lower)) }}
{% endmacro %}


{% macro read_fields(name, value, rule) %}
    {% set types = ['text', 'integer', 'number', 'boolean', 'timestamp'] %}
    {% set expected = 'a list of {schema: ..., field: ...}, each with an optional alias and a type of ' ~ types | join(', ') %}
    {% if value is string or value is mapping or value is not sequence %}
        {{ return(footfall.refuse_setting(name, value, expected)) }}
    {% endif %}
    {% set fields = [] %}
    {% for entry in value %}
        {% if entry is not mapping
            or entry | reject('in', ['schema', 'field', 'alias', 'type']) | list
            or not (footfall.is_plain_name(entry.schema) and footfall.is_plain_name(entry.field))
            or not footfall.is_plain_name(entry.get('alias', entry.field))
            or entry.get('type', 'text') not in types %}
            {{ return(footfall.refuse_setting(name, entry, expected)) }}
        {% endif %}
        {% set alias = entry.get('alias', footfall.snake_case(entry.field)) | lower %}
        {% if alias in fields | map(attribute='alias') or alias in footfall.own_event_columns() or alias[0] == '_' %}
            {{ return(footfall.refuse_column(name, alias, 'an `alias`')) }}
        {% endif %}
        {% do fields.append({
            'schema': footfall.base_name(entry.schema), 'field': entry.field, 'alias': alias, 'type': entry.get('type', 'text'),
        }) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{% macro refuse_column(name, column, remedy) %}
    {{ return(footfall.refuse(name ~ ' adds the column ' ~ column ~ ', but that name is taken. Give it another with ' ~ remedy ~ '.')) }}
{% endmacro %}


{% macro read_passthroughs(name, value, rule) %}
    {% set expected = 'a list of event columns and of {sql: ..., alias: ...}, with an optional pick of first or last' %}
    {% if value is string or value is mapping or value is not sequence %}
        {{ return(footfall.refuse_setting(name, value, expected)) }}
    {% endif %}
    {% set table = footfall.declared_columns()[rule.model] %}
    {% set passthroughs = [] %}
    {% for given in value %}
        {% set entry = {'alias': given, 'sql': 'ev.' ~ given | lower} if given is string else given %}
        {% if entry is not mapping or not footfall.is_plain_name(entry.alias) or entry.sql is not string
            or entry.get('pick') not in [none, 'first', 'last'] %}
            {{ return(footfall.refuse_setting(name, value, expected)) }}
        {% endif %}
        {% set alias = entry.alias | lower %}
        {% set is_there = alias in table.copied and entry.sql | trim | lower in [alias, 'ev.' ~ alias] and not entry.get('pick') %}
        {% if not is_there %}
            {% if alias in table.names or alias in passthroughs | map(attribute='alias') or alias[0] == '_' %}
                {{ return(footfall.refuse_column(name, alias, '{sql: ..., alias: ...}')) }}
            {% endif %}
            {% do passthroughs.append({'alias': alias, 'sql': entry.sql, 'pick': entry.get('pick'), 'is_column': given is string}) %}
        {% endif %}
    {% endfor %}
    {{ return(passthroughs) }}
{% endmacro %}


{# The version of snowplow_web whose tables the legacy views show, or false for no views. #}
{% macro read_legacy_version(name, value, rule) %}
    {% set versions = {'false': false, 'true': '0.8', '0.8': '0.8', '0.15': '0.15'} %}
    {% if value | string | lower not in versions %}
        {{ return(footfall.refuse_setting(name, value, "false, true for snowplow_web 0.8's columns, or '0.15'")) }}
    {% endif %}
    {{ return(versions[value | string | lower]) }}
{% endmacro %}


{% macro read_choice(name, value, rule) %}
    {% if value not in rule.choices %}
        {{ return(footfall.refuse_setting(name, value, rule.choices | join(' or '))) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{# A time in UTC, as text. A date alone is its midnight. #}
{% macro read_time(name, value, rule) %}
    {% if value == 'now' %} {{ return(none) }} {% endif %}
    {% set clock = '([01][0-9]|2[0-3]):[0-5][0-9]' %}
    {% set pattern = '(19|2[0-9])[0-9-]{8}([ T]' ~ clock ~ '(:[0-5][0-9]([.][0-9]{1,6})?)?(Z|[+-]' ~ clock ~ ')?)?' %}
    {% if not modules.re.fullmatch(pattern, value | string) %}
        {{ return(footfall.refuse_setting(name, value, 'a UTC time such as 2024-01-31 23:59:59')) }}
    {% endif %}
    {% if not footfall.read_date(name, (value | string)[:10], rule) %}
        {{ return(none) }}
    {% endif %}
    {% set time = modules.datetime.datetime.fromisoformat(value | string | replace('Z', '')) %}
    {{ return((time.replace(tzinfo=none) - (time.utcoffset() or modules.datetime.timedelta())).isoformat(' ')) }}
{% endmacro %}


{% macro read_ids(name, value, rule) %}
    {% if value is not mapping or value | reject('in', footfall.id_types()) | list %}
        {{ return(footfall.refuse_setting(name, value, 'a list of ids for any of ' ~ footfall.id_types() | join(', '))) }}
    {% endif %}
    {% set ids = {} %}
    {% for type, values in value.items() %}
        {% set texts = footfall.read_texts(name, values, rule) | map('trim') %}
        {% do ids.update({type: (texts | map('lower') if type == 'email' else texts) | list}) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}
