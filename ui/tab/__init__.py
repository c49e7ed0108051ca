"""A browser tab: its address, its history, and getting its work back after an interruption."""
