"""The best move among seen cards, and the reason for it."""
