"""Lessons: their one format, their goals, the course, and writing your own."""
