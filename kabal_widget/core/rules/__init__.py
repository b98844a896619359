"""Rules as data: the `Rules` value, and the one position class that plays any of them."""
