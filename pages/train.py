"""Watch one run of gradient descent, or take hold of it."""

from ui.sections import training

training.show()
