{% macro conversion_names() %}
    {{ return(footfall.setting('snowplow__conversion_events') | map(attribute='name') | list) }}
{% endmacro %}


{# The entries that are read from events. `purchase` is SQL over the columns of purchase_columns(). #}
{% macro event_conversions(listed=none) %}
    {% set purchase = {'condition': '_is_purchase', 'id': '_purchase_id', 'value': '_purchase_value', 'currency': '_purchase_currency'} %}
    {% set entries = [] %}
    {% for entry in listed or footfall.setting('snowplow__conversion_events') if entry.condition or entry.name == 'purchase' %}
        {% do entries.append(entry if entry.condition else dict(entry, **purchase)) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}


{# The words in the entries' SQL, among which are the columns that it reads. #}
{% macro conversion_words() %}
    {% set words = [] %}
    {% for entry in footfall.event_conversions() %}
        {% do words.extend(modules.re.findall('[a-z0-9_]+', [entry.condition, entry.id, entry.value, entry.currency] | select | join(' ') | lower)) %}
    {% endfor %}
    {{ return(words) }}
{% endmacro %}


{# The source columns and fields that the entries read, and what `purchase` reads, as SQL over a source row. #}
{% macro conversion_columns(events) %}
    {% set words, columns = footfall.conversion_words(), {} %}
    {% for name in footfall.passed_columns(events) if name in words %}
        {% do columns.update({footfall.column_name(name): footfall.unless_omitted(footfall.source_column(events, name))}) %}
    {% endfor %}
    {% for name in footfall.setting('snowplow__fields') | map(attribute='alias') if name in words %}
        {% do footfall.add_fields(events) %} {% do columns.update({name: 'ev.' ~ name}) %}
    {% endfor %}
    {{ return(dict(columns, **(footfall.purchase_columns(events) if '_is_purchase' in words else {}))) }}
{% endmacro %}


{# Checkout steps and failed payments carry the transaction entity too, so the action's type decides. #}
{% macro purchase_columns(events) %}
    {% set entities, read = footfall.declared_entities(), {} %}
    {% for entity, key in [['ecommerce_action', 'type'], ['transaction', 'transaction_id'], ['transaction', 'revenue'], ['transaction', 'currency']] %}
        {% do read.update({key: footfall.entity_value(events, entities[entity].name, key) or footfall.cast_to('null', 'text')}) %}
    {% endfor %}
    {% for name in ['tr_orderid', 'tr_total', 'tr_currency', 'tr_total_base', 'base_currency'] %}
        {% do read.update({name: footfall.unless_omitted(footfall.event_value(events, name))}) %}
    {% endfor %}
    {% set is_new = read.type ~ " = 'transaction'" %}
    {% set has_base = read.tr_total_base ~ ' is not null and ' ~ read.base_currency ~ " <> ''" %}
    {% set columns = {'_is_purchase': '(' ~ is_new ~ ' or ' ~ footfall.is_named(events, ['transaction']) ~ ')'} %}
    {% for name, (new, base, old) in {
        'id': ['transaction_id', 'tr_orderid', 'tr_orderid'], 'value': ['revenue', 'tr_total_base', 'tr_total'], 'currency': ['currency', 'base_currency', 'tr_currency'],
    }.items() %}
        {% do columns.update({'_purchase_' ~ name: 'case when ' ~ is_new ~ ' then ' ~ read[new] ~ ' when ' ~ has_base ~ ' then ' ~ read[base] ~ ' else ' ~ read[old] ~ ' end'}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# Text as an exact amount, or null if it is no number. A float's text may have an exponent. #}
{% macro conversion_amount(text) -%}
    case
        when {{ footfall.has_match(text, '^[-+]?([0-9]{1,18}([.][0-9]*)?|[.][0-9]+)$') }}
        then {{ footfall.cast_to(text, 'decimal') }}
        when
            {{ footfall.has_match(text, '^[-+]?[0-9]([.][0-9]+)?[eE](-[0-9][0-9]?|[+]?(0?[0-9]|1[0-7]))$') }}
        then {{ footfall.cast_to(footfall.cast_to(text, 'float'), 'decimal') }}
    end
{%- endmacro %}


{# Events with no session are redone by the hour. These are the hours in which they have changed. #}
{% macro sessionless_hours() -%}
    select collector_hour, events_present < events as has_lost_rows
    from {{ ref('footfall_session_hours').render() }}
    where session_id = '' and outcome = 'no_session_id' and {{ footfall.is_new() }}
{%- endmacro %}


{# The offset gives every hour twelve digits and no sign, so that the text sorts as the time does. #}
{% macro hour_unit(hour) %}
    {% set seconds = footfall.cast_to(footfall.epoch_seconds(hour), 'bigint') ~ ' + 200000000000' %}
    {{ return(footfall.cast_to("'~hour/' || " ~ footfall.cast_to(seconds, 'id'), 'id')) }}
{% endmacro %}


{% macro sessionless_units() %}
    {{ return('select ' ~ footfall.hour_unit('collector_hour') ~ ' from (' ~ footfall.sessionless_hours() ~ ') as hours') }}
{% endmacro %}


{#
    Tries the SQL of each new entry before any table changes. It gives the entry of progress with
    which the conversions are read again, from the raw events that still exist.
#}
{% macro follow_conversion_settings(state, progress) %}
    {% set entries, known = footfall.event_conversions(), state.get('conversions', {}) %}
    {% if 'shopify_order' in footfall.conversion_names() and not (footfall.setting('shopify__enabled') and footfall.setting('footfall__web_user_id_type')) %}
        {% do footfall.stop('the conversion shopify_order needs shopify__enabled: true, and footfall__web_user_id_type to join orders to visits.') %}
    {% endif %}
    {% set current = {} %}
    {% for entry in entries %}
        {% do current.update({entry.name: local_md5(tojson(entry, sort_keys=true))}) %}
        {% if known.get(entry.name) != current[entry.name] and entry.condition != '_is_purchase' %}
            {% do footfall.try_conversion(entry) %}
        {% endif %}
    {% endfor %}
    {% if flags.EMPTY %} {{ return({}) }} {% endif %}
    {% if current or known %} {% do state.update({'conversions': current}) %} {% endif %}
    {% set id = footfall.model_id('footfall_conversion_events') %}
    {{ return({id: footfall.set_back(progress, id, 0)} if id in progress and current | reject('in', known) | list else {}) }}
{% endmacro %}


{# Jinja cannot catch the warehouse's error, so a line before it names the entry. #}
{% macro try_conversion(entry) %}
    {% set events = footfall.read_source() %}
    {% set columns = footfall.conversion_columns(events) %}
    {% set query %}
        select {{ footfall.conversion_values(entry) }}
        from (
            select
                {% for name, sql in columns.items() %} {{ sql }} as {{ name }}, {% endfor %}
                {% for name in footfall.own_event_columns() %}
                    {{ footfall.cast_to('null', 'timestamp' if name == 'event_tstamp' else 'id') }} as {{ name }} {{ ',' if not loop.last }}
                {% endfor %}
            from {{ footfall.source_rows(events, footfall.source_hours(none)) }}
        ) as ev
        where ({{ entry.condition }})
    {% endset %}
    {% do log('footfall: trying the SQL of the conversion ' ~ entry.name ~ '. If an error follows, correct that entry of snowplow__conversion_events.', info=true) %}
    {% do run_query(query) %}
{% endmacro %}


{# An entry's id, value and currency, as text. #}
{% macro conversion_values(entry) %}
    {% for key in ['id', 'value', 'currency'] %}
        {{ footfall.strip_spaces(footfall.cast_to('(' ~ entry[key] ~ ')' if entry[key] else 'null', 'text')) }}
        as {{ key }}_text {{ ',' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# A changed event may have overtaken a copy of it that names another conversion. #}
{% macro touched_conversions() %}
    {{ return(footfall.any_of([
        footfall.changed('footfall_conversion_events', 'conversion_id'),
        footfall.look_for('conversion_id', 'footfall_conversion_events', 'event_key', footfall.changed('footfall_conversion_events', 'event_key')),
        footfall.changed('footfall_shop_orders', 'order_key') if 'shopify_order' in footfall.conversion_names(),
    ])) }}
{% endmacro %}
