"""`make proof`: a store that grows by a few rows a run, while its clock and its limits move."""

import os
from datetime import datetime, timedelta
from random import Random

from integration_tests.harness import Shop
from integration_tests.proof.stores import AS_OF, Store
from integration_tests.shop_story import ShopStory

SEED = int(os.environ["PROOF_SEED"])
RUNS = 20
LOADED = datetime(2025, 1, 1)
MODELS = ["shop_order_keys", "id_sightings", "id_links", "id_graph", "shop_orders", "shop_carts"]
LIMITS = ["user_ids_per_device", "emails_per_device", "user_ids_per_email", "emails_per_user_id"]


def test_store(engine, new_project):
    seed = f"{SEED}/{engine}"
    random = Random(seed)
    as_of = datetime.fromisoformat(AS_OF) - timedelta(days=2)
    project = new_project(
        vars={
            "shopify__enabled": True,
            "footfall__as_of": str(as_of),
            "footfall__timezone": random.choice(["UTC", "Asia/Kathmandu"]),
            "footfall__web_user_id_type": random.choice([None, "user_id"]),
        }
    )
    shop = Shop(project.warehouse)
    story = ShopStory(project, shop)

    for run, (messages, events) in enumerate(Store(seed, people=150).batches(RUNS, *[1] * RUNS)):
        shop.load(messages, LOADED + timedelta(hours=run - random.randint(0, 5)))
        story.visit(events)
        as_of += timedelta(hours=random.choice([0, 0, 1, 3, 3, 8, 8, -4]))
        project.set_vars(footfall__as_of=str(as_of))
        upset = random.choice(["skip", "limit", "correction", None]) if run else None
        if upset == "skip":
            project.dbt("run", "--exclude", f"footfall_{random.choice(MODELS)}+")
            continue
        if upset == "limit":
            project.set_vars(**{f"footfall__max_{random.choice(LIMITS)}": random.randint(1, 4)})
        if upset == "correction":
            _swap_ids(shop, random)
            dates = "{start_date: 2024-12-31, end_date: 2025-01-01}"
            project.dbt("run-operation", "footfall.reprocess", "--args", dates)
        print(f"run {run} of seed {seed}, as of {as_of}, after {upset}")
        story.step(run)
        story.check(run)


def _swap_ids(shop, random):
    rows = [row for rows in shop.tables.values() for row in rows]
    for name in ("user_id", "anonymous_id", "email"):
        having = [row for row in rows if row.get(name)]
        for row in random.sample(having, 8):
            shop.correct(row, **{name: random.choice(having)[name]})
