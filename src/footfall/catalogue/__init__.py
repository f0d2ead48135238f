"""Every column of footfall's tables, declared once."""
