"""Turn a text corpus into a knowledge graph of its terminology."""
