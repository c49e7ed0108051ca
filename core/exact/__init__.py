"""The optimum, found directly: one pass over the rows, then algebra on their summary."""
