"""Players and their games in a database. A change is committed before it is returned."""
