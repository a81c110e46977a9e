// Starting the page. The address names what is shown (#terms/T12), so links and the Back button work.

const VIEWS = { terms: TermsView, clusters: ClustersView, proposals: ProposalsView };
const VERDICT_KEYS = { a: "accept", r: "reject" };

const opened = {};
let current;

function route() {
  const [asked, id] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "terms";
  for (const other of Object.keys(VIEWS)) {
    byId(`${other}-view`).hidden = other !== name;
    byId(`${other}-tab`).ariaCurrent = other === name;
  }
  current = opened[name] ??= new VIEWS[name]();
  current.show(id);
  // A link that was followed is gone now, and the keyboard needs somewhere to go on from.
  if (document.activeElement === document.body) current.list.box.focus({ focusVisible: false });
}

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  route();
}

function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[type=search], select")) return;
  const verdict = VERDICT_KEYS[event.key.toLowerCase()];
  if (event.key === "/") current.list.focusSearch();
  else if (verdict && current.decide) current.decide(verdict);
  else return;
  event.preventDefault();
}

byId("summary").textContent = `${counted(terms.length, "term")} from ${counted(data.documents, "document")}`;
byId("save").addEventListener("click", saveDecisions);
byId("theme").addEventListener("click", () => setTheme(document.documentElement.dataset.theme !== "dark"));
addEventListener("hashchange", route);
addEventListener("resize", () => current.draw?.());
addEventListener("keydown", shortcut);
showDecisions();
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
