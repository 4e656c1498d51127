"""People, results, ratings and standings, as values and arithmetic."""
