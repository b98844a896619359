"""The player, which steps through a line of moves."""
