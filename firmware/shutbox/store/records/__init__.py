"""Matches, players and boards, as SQL on a connection. Nothing here expects a card to fail."""
