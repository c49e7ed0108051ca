"""The blocks that pages are made of. Each draws itself from the session's settings."""
