"""What each part of a page says: its tables, its sentences and the numbers behind its charts."""
