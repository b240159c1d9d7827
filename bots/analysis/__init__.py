"""What a player's rounds give away: habits, and how each bot would have done."""
