"""Whether a position can be won, seeing all cards."""
