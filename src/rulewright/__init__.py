"""A rules engine and game table for tabletop role-playing games."""
