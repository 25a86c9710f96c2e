"""The table in a browser: a server that lays out what `table` lets each viewer see."""
