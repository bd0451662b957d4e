"""Where a game could last be won."""
