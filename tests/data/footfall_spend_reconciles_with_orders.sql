{# Fails unless the customers' gross spend, plus the orders with no usable id, is the orders' total. #}
{{ config(enabled=footfall.parsed_setting('shopify__enabled')) }}

with
    customers as (
        select
            coalesce(sum(gross_amt_spent_in_past), 0) as spent,
            coalesce(sum(total_transactions), 0) as placed
        from {{ ref('footfall_customer_features').render() }}
    ),

    orders as (
        select
            coalesce(sum(order_value), 0) as all_value,
            coalesce(sum(case when customer_id is null then order_value end), 0) as unowned_value,
            count(customer_id) as owned
        from {{ ref('footfall_shop_orders').render() }}
    )

select spent, unowned_value, all_value, placed, owned
from customers
cross join orders
where spent + unowned_value <> all_value or placed <> owned
