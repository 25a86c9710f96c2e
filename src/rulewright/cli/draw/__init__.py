"""Laying the game out in a terminal. This needs rich, so commands import it late."""
