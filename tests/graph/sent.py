"""Every statement that kgterms can send to Neo4j. Run as a module, it prints them, and the docs', for the linter."""

import json
import re
from pathlib import Path

from kgterms.graph import statements, writes
from kgterms.graph.library import named_queries
from kgterms.graph.marking import marked_edges, marked_nodes
from tests.graph.sample import sample_tables

DOCS = Path(__file__).parents[2] / "docs"


def constants(module):
    for name, value in vars(module).items():
        if name.isupper() and not name.startswith("_"):
            texts = value.values() if isinstance(value, dict) else [value]
            yield from (text for text in texts if isinstance(text, str) and re.search("MATCH|MERGE", text))


def our_statements():
    yield from (*constants(statements), *constants(writes), *writes.schema())
    yield from (query.cypher for query in named_queries().values())
    for label, nodes in marked_nodes(sample_tables(), "sample").items():
        yield from (writes.node_digests(label), writes.create_nodes(label, nodes.columns))
        yield writes.update_nodes(nodes.columns)
    for edge, edges in marked_edges(sample_tables()).items():
        yield from (writes.edge_digests(edge), writes.delete_edges(edge))
        yield writes.create_edges(edge, edges.collect_schema().names())


def documented_statements(page="*.md"):
    pages = (path.read_text(encoding="utf-8") for path in sorted(DOCS.glob(page)))
    return [statement for text in pages for statement in re.findall(r"```cypher\n(.*?)```", text, re.DOTALL)]


if __name__ == "__main__":
    print(json.dumps(list(dict.fromkeys([*our_statements(), *documented_statements()]))))
