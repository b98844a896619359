"""Pages with no notebook around them: the table that `kabal` opens, and `kabal site`."""
