"""The sample in seeds/. `python -m integration_tests.sample` writes it."""
