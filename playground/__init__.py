"""Settings in; every number and sentence that a page shows out. Nothing here draws."""
