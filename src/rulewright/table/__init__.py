"""A running game: typed lines, undo, the campaign file and what each viewer may see."""
