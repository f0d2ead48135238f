"""The web model for tools other than dbt."""
