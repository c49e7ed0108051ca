"""Work out what a student's own gradient descent does, from the weights that it prints."""
