"""One self-contained HTML page from the built tables."""
