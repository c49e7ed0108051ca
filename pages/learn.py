"""The lessons."""

from ui.sections import teaching, training
from ui.state import session

if session().settings.view.lesson:
    training.show()
else:
    teaching.catalogue()
