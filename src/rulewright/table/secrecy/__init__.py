"""Players apart from the game master: their seats, their dice, and what they may know."""
