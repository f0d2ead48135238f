-- The site and the store sell the same goods. An order's lines are neighbouring products.

create or replace temp macro price(product) as (9.95 + 5 * (product * 7 % 40))::decimal(12, 2);
create or replace temp macro order_total(product, lines, quantity) as
    quantity * (price(product) + if(lines = 2, price(product + 1), 0));
