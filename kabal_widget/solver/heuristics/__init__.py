"""`check_heuristic`, which holds an estimate against the true distances of a small game."""
