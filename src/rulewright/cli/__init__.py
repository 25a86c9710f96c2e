"""The command line: a thin front that lays out what it is given."""
