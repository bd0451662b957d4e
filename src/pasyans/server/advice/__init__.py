"""Hints, verdicts and reviews for the page. They are worked out in other processes, so that no move waits for them."""
