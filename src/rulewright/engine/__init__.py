"""What every game shares: state, dice, commands, turns, effects, the clock and the map."""
