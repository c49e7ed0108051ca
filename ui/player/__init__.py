"""The player. Python computes every frame and builds every figure; the JavaScript only draws."""
