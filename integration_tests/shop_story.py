"""What the tests of the customer models share."""

from integration_tests.operations import assert_reference_rows
from integration_tests.reference import customers


class ShopStory:
    """Runs dbt in steps. `built`, `expected`, `stamps` and `runs` are by the step's name."""

    def __init__(self, project, *shops):
        self.project, self.shops, self.events = project, shops, []
        self.built, self.expected, self.stamps, self.runs = {}, {}, {}, {}

    def visit(self, events):
        self.project.load(events)
        self.events += events

    def step(self, name, *args):
        self.runs[name] = self.project.dbt("run", *args)
        self.built[name] = customers.snapshot(self.project)
        self.expected[name] = customers.build(self._tables(), self.project.vars, self.events)
        self.stamps[name] = {
            table: self.project.warehouse.rows(
                f"select customer_id, model_tstamp from {self.project.warehouse.schema}.{table}"
            )
            for table in self.built[name].keys() - {"footfall_shared_ids"}
        }

    def check(self, name):
        assert self.expected[name]["footfall_id_graph"]
        assert_reference_rows(self.built[name], self.expected[name])

    def rewritten(self, before, after):
        """{table: the customers of the rows that were written between two steps}"""
        found = {}
        for table, rows in self.stamps[after].items():
            old = {row["model_tstamp"] for row in self.stamps[before][table]}
            found[table] = {row["customer_id"] for row in rows if row["model_tstamp"] not in old}
        return found

    def customer(self, step, id_type, value):
        return self.built[step]["footfall_id_graph"][id_type, value]["customer_id"]

    def features(self, step, user_id):
        customer = self.customer(step, "user_id", user_id)
        return self.built[step]["footfall_customer_features"][customer]

    def _tables(self):
        names = dict.fromkeys(name for shop in self.shops for name in shop.tables)
        return {n: [row for shop in self.shops for row in shop.tables.get(n, [])] for n in names}
