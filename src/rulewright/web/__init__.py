"""The table in a browser: a thin front that lays out what it is given."""
