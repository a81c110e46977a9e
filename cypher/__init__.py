"""Named Cypher queries, shipped as data."""
