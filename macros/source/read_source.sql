{# Where the events are, their columns and partitions, and where each entity that we read is stored. #}
{% macro read_source() %}
    {% set relation = footfall.loaded_table(source('footfall', 'events'), 'events') %}
    {% set events = {'name': 'events', 'relation': relation, 'columns': {}, 'entities': {}, 'parsed': {}, 'fields': [], 'prefix': '', 'unseen': []} %}
    {% if not execute %} {{ return(events) }} {% endif %}

    {% set wanted = [] %}
    {% for entity in footfall.declared_entities().values() if not entity.enabled_by or footfall.setting(entity.enabled_by) %}
        {% do wanted.append(entity.name) %}
    {% endfor %}
    {% set identifiers = footfall.setting('snowplow__user_identifiers') + footfall.setting('snowplow__fields') %}
    {% for era in footfall.eras() %}
        {% do identifiers.extend(era.settings.snowplow__session_identifiers) %}
    {% endfor %}
    {% set entities = (wanted + identifiers | map(attribute='schema') | list)
        | reject('eq', 'atomic') | unique | list %}

    {% set shredded = {} %}
    {% for entity in (entities if footfall.has_entity_tables() else []) %}
        {% do shredded.update({entity: footfall.loaded_table(relation.replace_path(identifier=entity), entity)}) %}
    {% endfor %}
    {% set names = [relation.identifier] + shredded.values() | map(attribute='identifier') | list %}
    {% set run = footfall.this_run() %}
    {% set tables = run.source_tables or footfall.describe_tables(relation, names) %}
    {% do run.update({'source_tables': tables}) %}
    {% do events.columns.update(tables.get(relation.identifier | lower, {})) %}
    {% if not events.columns %}
        {% do footfall.stop(
            'the events table ' ~ relation ~ ' does not exist, or this user cannot read it. Check '
            ~ 'snowplow__database, snowplow__atomic_schema and snowplow__events_table.'
        ) %}
    {% endif %}
    {% if 'source_partition' not in run %}
        {% do run.update({'source_partition': footfall.partitioning(relation)}) %}
    {% endif %}
    {% do events.update({'partition': run.source_partition}) %}

    {# Newest version first. The pattern leaves out `_recovered_` columns, whose types differ. #}
    {% set contexts = modules.re.findall('(?m)^((?:contexts|unstruct_event)_(.+?_[0-9]+)(?:_[0-9]+_[0-9]+)?)$', events.columns | join('\n')) %}
    {# Postgres cuts every name to 63 characters. #}
    {% set cut = modules.re.findall('(?m)^(?=.{63}$)(?:contexts|unstruct_event)_.+', events.columns | join('\n')) %}
    {% for entity in entities %}
        {% set columns = contexts | selectattr(1, 'eq', entity) | map('first') | sort(reverse=true) %}
        {% for prefix in ['contexts_', 'unstruct_event_'] %}
            {% do columns.extend(cut | select('eq', (prefix ~ entity ~ '_0_0')[:63]) | reject('in', columns) | list) %}
        {% endfor %}
        {% set name = shredded[entity].identifier | lower if entity in shredded else '' %}
        {% set table = tables.get(name) or tables.get(name[:63]) %}
        {% if columns or table %}
            {% do events.entities.update({entity: {
                'alias': 'entity_' ~ loop.index,
                'columns': columns,
                'table': table,
                'relation': shredded.get(entity),
                'joined_fields': {},
            }}) %}
        {% else %} {% do events.unseen.append(entity) %}
        {% endif %}
    {% endfor %}
    {{ return(events) }}
{% endmacro %}


{# Stops, naming the cause, if the source lacks something that the settings rely on. #}
{% macro check_source(events) %}
    {% for column in ['event_id', 'collector_tstamp', 'event' if 'event' in events.columns else 'event_name'] %}
        {% if column not in events.columns %}
            {% do footfall.stop(
                events.relation ~ ' has no column ' ~ column ~ ', so it is not a Snowplow events '
                ~ 'table. Check snowplow__atomic_schema and snowplow__events_table.'
            ) %}
        {% endif %}
    {% endfor %}

    {% do footfall.check_omitted(events) %}
    {% for field in footfall.setting('snowplow__fields') %}
        {% if field.schema not in events.entities %}
            {% do footfall.stop(
                'snowplow__fields names the schema ' ~ field.schema ~ ', which is not in or beside ' ~ events.relation ~ '. '
                ~ footfall.nearest_schemas(events, field.schema) ~ ' A loader creates a schema with the first event that carries it.'
            ) %}
        {% elif field.alias in events.columns %}
            {% do footfall.refuse_column('snowplow__fields', field.alias, 'an `alias`') %}
        {% endif %}
    {% endfor %}

    {% for name in ['snowplow__session_identifiers', 'snowplow__user_identifiers'] %}
        {# The defaults also name an entity of apps, which may not have sent an event yet. #}
        {% set optional = footfall.known_settings()[name].default[1:] %}
        {% for identifier in footfall.setting(name) if identifier not in optional and not footfall.identifier_value(events, identifier) %}
            {% do footfall.stop(
                name ~ ' names the field ' ~ identifier.field ~ ' of ' ~ identifier.schema
                ~ ', which is not in or beside ' ~ events.relation ~ '. Check the spelling. '
                ~ 'A loader creates an entity with the first event that carries it.'
            ) %}
        {% endfor %}
    {% endfor %}

    {% for name in ['snowplow__page_view_passthroughs', 'snowplow__session_passthroughs'] %}
        {% for column in footfall.setting(name) | selectattr('is_column') | map(attribute='alias') %}
            {% if column not in events.columns and column not in footfall.setting('snowplow__fields') | map(attribute='alias') %}
                {% do footfall.stop(
                    name ~ ' names ' ~ column ~ ', which is not a column of ' ~ events.relation
                    ~ '. For an expression, write {sql: ..., alias: ...}.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# Redshift hides a table that may not be read, so it looks like an entity that was never sent. #}
{% macro check_entity_tables(events, state) %}
    {% set known = state.pop('entity_tables', []) %}
    {% set lost = events.unseen | select('in', known) | list %}
    {% if lost and state.settings %}
        {% do footfall.stop(
            'earlier runs read ' ~ lost | join(', ') ~ ' beside ' ~ events.relation ~ ', which this user no longer '
            ~ 'sees. Grant it select there. If a table is gone for good, create it again with no rows.'
        ) %}
    {% endif %}
    {% set found = events.entities.items() | selectattr('1.table') | map('first') | sort %}
    {% if found %} {% do state.update({'entity_tables': found}) %} {% endif %}
{% endmacro %}


{% macro nearest_schemas(events, wanted) %}
    {% set names = modules.re.findall('(?m)^(?:contexts|unstruct_event)_.+', events.columns | join('\n')) %}
    {% if footfall.has_entity_tables() %}
        {% do names.extend(list_relations_without_caching(events.relation.without_identifier()).columns[1].values()) %}
    {% endif %}
    {% set schemas, nearest = [], [] %}
    {% for name in names if modules.re.search('_[0-9]+$', name) %}
        {% do schemas.append(footfall.base_name(name)) %}
    {% endfor %}
    {% for _ in (schemas | unique | list)[:3] %}
        {% do nearest.append(footfall.nearest_name(wanted, schemas | reject('in', nearest) | list).name) %}
    {% endfor %}
    {{ return('The nearest are ' ~ nearest | join(', ') ~ '.' if nearest else 'There is no schema there.') }}
{% endmacro %}
