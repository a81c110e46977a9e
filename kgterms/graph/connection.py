"""Reaching a Neo4j server, and reporting its failures in one line that holds no credentials."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from kgterms.errors import GraphError

SERVER_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\da-fA-F:.]+\])(:(?P<port>\d{1,5}))?/?")
PATIENCE_SECONDS = 4

# Otherwise Python prints each of the driver's retries ahead of our own message.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Server:
    """One database on a Neo4j server, signed in to as NEO4J_USERNAME with NEO4J_PASSWORD."""

    def __init__(self, uri: str, database: str | None) -> None:
        parts = SERVER_URI.fullmatch(uri)
        if not parts or int(parts["port"] or 0) >= 1 << 16:  # never echoed: it may hold a password
            raise GraphError(
                "The Neo4j URI must be only a scheme, host and port, as in bolt://localhost:7687. "
                "Credentials go in NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        self.uri, self._database = uri, database
        password = os.environ.get("NEO4J_PASSWORD")
        self._driver = neo4j.GraphDatabase.driver(
            uri,
            auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
            connection_timeout=PATIENCE_SECONDS,
            connection_acquisition_timeout=PATIENCE_SECONDS,
            max_transaction_retry_time=PATIENCE_SECONDS,
            liveness_check_timeout=PATIENCE_SECONDS,
            fetch_size=-1,
            telemetry_disabled=True,
        )

    @contextmanager
    def session(self, access_mode: str) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(database=self._database, default_access_mode=access_mode) as session:
                yield session
        except (Neo4jError, DriverError) as error:
            raise GraphError(self._describe(error)) from None

    def close(self) -> None:
        self._driver.close()

    def _describe(self, error: Neo4jError | DriverError) -> str:
        if isinstance(error, DriverError):
            return f"Cannot reach Neo4j at {self.uri}. Check that it is running, and the scheme and port of its URI."
        if isinstance(error, AuthError) or error.code.endswith("AuthenticationRateLimit"):
            return f"Neo4j at {self.uri} did not accept the credentials. Check NEO4J_USERNAME and NEO4J_PASSWORD."
        cause = error.message.strip().partition("\n")[0].rstrip(".")
        return f"Neo4j at {self.uri} answered: {cause}."
