"""The course, the homework checker, and a lesson of your own."""

from ui.sections import course, homework, writing
from ui.widgets import tabs

tabs(
    "learn_tab",
    {"Course": course.show, "Check my homework": homework.show, "Write a lesson": writing.show},
)
