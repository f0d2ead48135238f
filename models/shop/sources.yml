version: 2

sources:
  - name: footfall_shopify
    description: The tables that RudderStack writes for a Shopify store. Any of them may be missing.
    # YAML cannot call macros, so these two defaults repeat those in known_settings().
    database: "{{ var('shopify__database', none) or target.database or '' }}"
    # Of several schemas, dbt's docs show the first.
    schema: "{{ var('shopify__schema', 'shopify') if var('shopify__schema', 'shopify') is string else var('shopify__schema') | first }}"
    tables:
      - {name: identifies, description: What is known of a customer.}
      - {name: pages, description: Pages seen in the store.}
      - {name: tracks, description: "Every other event, webhooks included, without its properties."}
      - {name: order_created, description: The webhook for a new order.}
      - {name: order_updated, description: The webhook for each change to an order.}
      - {name: order_cancelled, description: The webhook for a cancellation.}
      - {name: cart_create, description: The webhook for a new cart. Only old history has it.}
      - {name: cart_update, description: "The webhook for a changed cart, with all its lines."}
      - {name: product_added, description: A line that a browser added to its cart.}
      - {name: product_removed, description: A line that a browser took out of its cart.}
      - {name: cart_viewed, description: The lines of a cart that a browser showed.}
