"""A game in play, and all that other widgets may know of the board that shows it."""
