"""Matches of the stock game between two programs."""
