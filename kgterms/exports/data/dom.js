// Building the page. Strings only ever become text nodes, so markup in a corpus stays text.

const byId = (id) => document.getElementById(id);

/** An element. Attributes named on… are listeners; null or false attributes and children are left out. */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

const quiet = (...children) => element("span", { class: "quiet" }, ...children);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const termAddress = (term) => `#terms/${term.id}`;
const termChip = (term) => element("a", { class: "chip", href: termAddress(term) }, term.label);
const titled = (title, note) => element("div", {}, element("h1", {}, title), element("p", { class: "quiet" }, note));

function card(title, note, ...children) {
  const heading = element("div", { class: "card-title" }, element("h2", {}, title), note && quiet(note));
  return element("section", { class: "card" }, heading, ...children);
}

/** Call `more` once, when `node` comes into view: long lists are built as they are scrolled. */
function whenSeen(node, more) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    more();
  });
  observer.observe(node);
}

/** A sentence with the term's spellings marked; failing those, as in "B and T cells", its separate words. */
function highlighted(sentence, term) {
  for (const forms of [spellingsOf(term), term.label.split(" ")]) {
    const alternatives = forms
      .toSorted((a, b) => b.length - a.length)
      .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[ -]/g, "[ -]*"));
    const parts = sentence.split(new RegExp(`(?<![\\p{L}\\p{N}])(${alternatives.join("|")})(?![\\p{L}\\p{N}])`, "iu"));
    if (parts.length > 1) return parts.map((part, place) => (place % 2 ? element("mark", {}, part) : part));
  }
  return [sentence];
}

function quotation([sentence, citation, title, address], term) {
  const source = address ? element("a", { href: address, target: "_blank", rel: "noreferrer" }, citation) : citation;
  return element(
    "figure",
    {},
    element("blockquote", { lang: data.language }, highlighted(sentence, term)),
    element("figcaption", { class: "quiet" }, source, title && ` · ${title}`),
  );
}

/** Text for Plotly, which reads a few HTML tags in labels, in lines of about `width` characters. */
function plotText(text, width) {
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines
    .map((line) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"))
    .join("<br>");
}

/** Draw with Plotly, in the font and colours of the page. `listeners` are attached on the first drawing. */
async function plot(node, traces, layout, listeners) {
  await libraryLoaded;
  if (!node.offsetParent) return; // its view was left while the library loaded
  const isNew = !node.data;
  const font = { family: getComputedStyle(node).fontFamily, size: 12, color: themeColour("text") };
  const common = {
    font,
    width: node.clientWidth,
    height: node.clientHeight,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    showlegend: false,
    hoverlabel: { bgcolor: themeColour("surface"), bordercolor: themeColour("line"), font },
  };
  await Plotly.react(node, traces, { ...common, ...layout }, { displayModeBar: false });
  if (isNew) for (const [event, listener] of Object.entries(listeners)) node.on(event, listener);
}
