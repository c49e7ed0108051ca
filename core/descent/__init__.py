"""How it is minimised: optimizers, and the runs that they make."""
