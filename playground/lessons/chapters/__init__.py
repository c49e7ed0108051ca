"""The course's lessons. Each figure in their words comes from running their settings."""
