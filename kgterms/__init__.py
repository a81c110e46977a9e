"""Turn a text corpus into a knowledge graph of its terminology."""

from typing import TYPE_CHECKING

from kgterms.errors import GraphError, InputError, KgtermsError, ProjectError, UnknownTermError
from kgterms.settings import Settings

if TYPE_CHECKING:
    from kgterms.project.project import Project

__all__ = ["GraphError", "InputError", "KgtermsError", "Project", "ProjectError", "Settings", "UnknownTermError"]


def __getattr__(name: str) -> object:
    if name == "Project":
        from kgterms.project.project import Project

        return Project
    raise AttributeError(name)
