// Reads a JSON list of Cypher statements, and fails if Neo4j's linter has any finding on one.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { lintCypherQuery } = createRequire(import.meta.url)("@neo4j-cypher/language-support");

const LANGUAGES = ["CYPHER 5", "CYPHER 25"];
const FAULTY = ["MATCH (t:Term RETURN t", "MATCH (t:Term) RETURN undefined_name"];

function findings(statement, defaultLanguage) {
  const parameters = Object.fromEntries([...statement.matchAll(/\$(\w+)/g)].map(([, name]) => [name, null]));
  return lintCypherQuery(statement, { defaultLanguage, parameters }).diagnostics;
}

const statements = JSON.parse(readFileSync(0, "utf8"));
let count = 0;
for (const language of LANGUAGES) {
  if (!FAULTY.every((statement) => findings(statement, language).length)) {
    throw new Error("The linter passed a faulty statement, so its silence would prove nothing.");
  }
  for (const statement of statements) {
    for (const { message, range } of findings(statement, language)) {
      console.error(`${statement}\n${language}, line ${range.start.line + 1}: ${message}\n`);
      count += 1;
    }
  }
}
console.log(`${statements.length} statements, as ${LANGUAGES.join(" and ")}: ${count} findings.`);
process.exitCode = count || !statements.length ? 1 : 0;
