"""The ways to work out a fight: as a chain, pair by pair, or played through."""
