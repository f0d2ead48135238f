-- Every choice is a hash of the seed, a key and a purpose, so nothing depends on row order.

create or replace temp macro bits(key, purpose) as
    hash(hash(key::bigint) // 2 + hash(purpose || getvariable('seed')::varchar) // 2);
create or replace temp macro chance(key, purpose) as (bits(key, purpose) % 1000000) / 1000000;
create or replace temp macro below(key, purpose, n) as (bits(key, purpose) % n::ubigint)::integer;
-- A position from 1 to n. Early ones are likelier.
create or replace temp macro favourite(key, purpose, n) as
    1 + floor(n * chance(key, purpose) ** 2)::integer;
create or replace temp macro made_id(key, purpose) as
    md5(concat(getvariable('seed'), purpose, key))::uuid::varchar;
