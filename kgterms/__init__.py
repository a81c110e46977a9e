"""Turn a text corpus into a knowledge graph of its terminology."""

from kgterms.errors import GraphError, InputError, KgtermsError, ProjectError, UnknownTermError
from kgterms.project.project import Project
from kgterms.settings import Settings

__all__ = ["GraphError", "InputError", "KgtermsError", "Project", "ProjectError", "Settings", "UnknownTermError"]
