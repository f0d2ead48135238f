"""What it takes for dbt-spark's `session` method to load seeds as its other methods do."""

from dbt.adapters.spark.session import SessionConnectionWrapper

_fix_binding = SessionConnectionWrapper._fix_binding
# It would write an empty cell as the text 'None'.
SessionConnectionWrapper._fix_binding = staticmethod(
    lambda value: "null" if value is None else _fix_binding(value)
)
