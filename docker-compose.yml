# Neo4j, and kgterms beside it. See docs/neo4j.md.
#
#   export NEO4J_PASSWORD=...     # 8 or more characters, no slash
#   docker compose up --detach --wait neo4j
#   docker compose run --rm kgterms ingest examples/abstracts.jsonl
#   docker compose run --rm kgterms publish --neo4j bolt://neo4j:7687

services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - "127.0.0.1:7474:7474" # Neo4j Browser
      - "127.0.0.1:7687:7687" # Bolt
    # Neo4j reads every NEO4J_ variable but NEO4J_AUTH as a setting, so NEO4J_PASSWORD itself must not be passed in.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_initial__size: 2G
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 1G
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://localhost:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60s
    restart: unless-stopped

  kgterms:
    build: .
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
    user: ${KGTERMS_USER:-1000:1000} # who owns the project folder that it writes
    volumes:
      - ${KGTERMS_FOLDER:-.}:/data

volumes:
  neo4j-data:
