"""Questions about a game that change nothing in it: odds, automatic fights and balance."""
