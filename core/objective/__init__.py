"""What is minimised: a loss and a penalty on some data."""
