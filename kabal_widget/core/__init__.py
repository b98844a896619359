"""Cards, moves, piles, positions, histories, texts and the registry. It names no game."""
