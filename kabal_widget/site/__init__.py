"""`kabal site`: a static site on which games, lessons and notebooks run in the browser."""
