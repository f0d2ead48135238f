"""A Shopify store, as RudderStack's legacy and Pixel apps would load it side by side."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

import duckdb

from footfall.embedded import connect, identifier, literal, scratch_beside
from footfall.synthetic import Traffic
from footfall.synthetic.scripts import run_script

STORE_TABLES = (
    "identifies",
    "pages",
    "tracks",
    "cart_update",
    "product_added",
    "product_removed",
    "cart_viewed",
    "order_created",
    "order_updated",
    "order_cancelled",
)
# The dbt vars that build the customer models and join them to the traffic's logins.
STORE_VARS = {"shopify__enabled": True, "footfall__web_user_id_type": "user_id"}


@dataclass(frozen=True)
class Store:
    """About 11 rows a customer. One customer for every three sessions covers a Traffic's logins."""

    customers: int = 100_000
    days: int = 10
    start: date = date(2025, 3, 3)
    seed: int = 1
    # With a site, the store's orders are that site's purchases.
    site: Traffic | None = None

    def define(self, connection: duckdb.DuckDBPyConnection) -> None:
        """Create the temporary view `store_<table>` for each of STORE_TABLES. Times are UTC."""
        connection.execute("""
            create or replace temp table site_orders (
                session bigint, customer bigint, order_id bigint, order_ms bigint,
                order_product integer, order_lines integer, order_quantity integer
            )
        """)
        if self.site:
            self.site.define(connection)
            connection.execute("""
                insert into site_orders
                select session, member, order_id, order_ms, product, lines, quantity
                from made_sessions where buys
            """)
        run_script(
            connection,
            "store.sql",
            self.start,
            customers=self.customers,
            days=self.days,
            seed=self.seed,
            has_site=self.site is not None,
        )

    def load(
        self,
        database: Path,
        since: datetime = datetime.min,
        until: datetime = datetime.max,
        schema: str = "shopify",
    ) -> int:
        """Append to a DuckDB file the rows that load (`uuid_ts`) in [since, until); count them."""
        rows = 0
        with scratch_beside(database) as scratch, connect(database, scratch) as connection:
            self.define(connection)
            connection.execute(f"create schema if not exists {identifier(schema)}")
            for name in STORE_TABLES:
                table = f"{identifier(schema)}.{name}"
                [(added,)] = connection.execute(f"""
                    create table if not exists {table} as from store_{name} limit 0;
                    insert into {table} from store_{name}
                    where uuid_ts >= {literal(since)} and uuid_ts < {literal(until)}
                """).fetchall()
                rows += added
        return rows
