"""The process that serves everyone: its memory, its network and its fairness."""
