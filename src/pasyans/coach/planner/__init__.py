"""The compiled part of the coach: a search among seen cards, guided by a network learnt from self-play."""
