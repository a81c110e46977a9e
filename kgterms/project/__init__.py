"""The project folder on disk, and the order of the stages."""
