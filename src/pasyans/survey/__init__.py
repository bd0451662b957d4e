"""Solves a range of deals, on this machine's cores or on a cluster, to learn how often a game can be won."""
