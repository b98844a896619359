"""The board: a table to play on."""
