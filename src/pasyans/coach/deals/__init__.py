"""Deals worth playing: winnable, graded and daily. They come from lists, so they need no solver and no wait."""
