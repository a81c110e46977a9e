"""How long commands tell of their progress."""

from collections.abc import Callable

# Called with a stage's name, the units done, and their total if it is known. A new name ends the stage before it.
Progress = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """Tell no one."""
