"""What the player shows: runs as frames, and the numbers behind each picture of them."""
