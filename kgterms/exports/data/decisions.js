// The reader's decisions: kept in the browser between visits, and saved as a sheet for `kgterms review import`.

// Two projects may share a name and ids, and a later report has the imported decisions in it already.
const STORAGE_KEY = `kgterms:${data.name}:${byId("data").textContent.slice(-16)}`;

/** For each term's id, { verdict: "accept" | "reject" | "undo", parent: IRI }. */
const decisions = new Map(remembered());

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
  } catch {
    return []; // storage is switched off
  }
}

const projectVerdict = (term) => (term.accepted ? "accept" : "");
const verdictOf = (term) => decisions.get(term.id)?.verdict ?? projectVerdict(term);

/** Give the verdict, or take it back if it already stands. */
function toggleVerdict(term, verdict, parent) {
  if (verdictOf(term) !== verdict) decide(term, { verdict, parent });
  else decide(term, term.accepted ? { verdict: "undo" } : null);
}

function decide(term, decision) {
  if (decision) decisions.set(term.id, decision);
  else decisions.delete(term.id);
  showDecisions();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...decisions]));
  } catch {
    onbeforeunload = (event) => event.preventDefault(); // leaving would lose them
  }
}

function showDecisions() {
  for (const node of document.querySelectorAll("[data-term]")) showVerdict(node);
  byId("tally").textContent = decisions.size ? counted(decisions.size, "decision") : "";
  byId("save").disabled = !decisions.size;
}

function showVerdict(node) {
  node.dataset.verdict = verdictOf(termsById.get(node.dataset.term));
  for (const button of node.querySelectorAll("button")) button.ariaPressed = button.value === node.dataset.verdict;
  return node;
}

/** An element for a term's name, which is ticked or struck out as the term is decided. */
const termName = (tag, term, attributes) =>
  showVerdict(element(tag, { class: "name", "data-term": term.id, ...attributes }, term.label));

/** Accept and reject. `parent` gives the concept that accepting puts the term under. */
function verdictButtons(term, parent = () => undefined) {
  const button = (verdict, text, chosenParent) =>
    element(
      "button",
      {
        class: verdict,
        value: verdict,
        "aria-label": `${text} ${term.label}`,
        onclick: () => toggleVerdict(term, verdict, chosenParent?.()),
      },
      text,
    );
  const buttons = [button("accept", "Accept", parent), button("reject", "Reject")];
  return showVerdict(element("div", { class: "verdict", "data-term": term.id }, buttons));
}

function saveDecisions() {
  const rows = [...decisions].map(([id, { verdict, parent }]) => [id, termsById.get(id).cell, verdict, parent ?? ""]);
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const lines = [["id", "term", "decision", "parent"], ...rows].map((row) => `${row.map(quoted).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  element("a", { href, download: `${data.name}-decisions.csv` }).click();
}
