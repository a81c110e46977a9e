// The measures, their weights, and a term's neighbours as those weights rank them.

const PALETTE = ["#f6b35c", "#e6d36a", "#a9d472", "#f2909a", "#c9a0ee", "#62cdb4", "#94b2f8", "#c4ab94", "#f0b3d9"];

const measures = Object.entries(data.measures).map(([name, meaning], position) => ({
  name,
  meaning,
  title: name.length > 2 ? name[0].toUpperCase() + name.slice(1) : name.toUpperCase(),
  colour: PALETTE[position % PALETTE.length],
  weight: data.weights.score[name] ?? 0,
}));
let hasProjectWeights = true;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const percent = (share) => `${Math.round(100 * share)}%`;
const totalWeight = () => sum(measures.map(({ weight }) => weight)) || 1;

/** Best first, each with its score and the share of that score that each measure gives. */
function neighboursOf(term) {
  const total = totalWeight();
  const neighbours = term.linkRows.map((row) => {
    const parts = measures.map(({ name, weight }) => (links[name][row] / 100) * (weight / total));
    const mixed = sum(parts);
    const shares = measures.map((measure, position) => ({
      measure,
      value: links[measure.name][row] / 100,
      share: parts[position] / (mixed || 1),
    }));
    // The stored score was mixed before rounding, so it keeps the order that `kgterms related` gives.
    return { term: terms[links.related[row]], score: hasProjectWeights ? links.score[row] / 100 : mixed, shares };
  });
  return neighbours.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

function buildSliders(container, changed) {
  const hint = quiet("Move them to rank the neighbours anew.");
  const showWeights = () => {
    for (const { weight, output, slider } of measures) {
      output.textContent = percent(weight / totalWeight());
      slider.style.setProperty("--filled", percent(weight));
    }
  };
  const update = (isProjects) => {
    hasProjectWeights = isProjects;
    showWeights();
    changed();
  };
  const preset = (text, weights) => {
    const onclick = () => {
      for (const measure of measures) measure.slider.value = measure.weight = weights[measure.name] ?? 0;
      update(weights === data.weights.score);
    };
    return element("button", { onclick }, text);
  };
  const slider = (measure) => {
    const oninput = () => {
      measure.weight = measure.slider.valueAsNumber;
      update(false);
    };
    const range = { type: "range", min: 0, max: 1, step: 0.01, value: measure.weight, "aria-label": measure.title };
    measure.slider = element("input", { ...range, style: `--colour: ${measure.colour}`, oninput });
    measure.output = quiet();
    const explain = () => hint.replaceChildren(`${measure.title}: ${measure.meaning}`);
    const attributes = { class: "weight", onpointerenter: explain, onfocusin: explain };
    return element("label", attributes, measure.title, measure.output, measure.slider);
  };
  const presets = [preset("Reset", data.weights.score), preset("CLS only", data.weights.cls)];
  const heading = [element("strong", {}, "Weights"), hint, ...presets];
  container.append(element("div", { class: "presets" }, heading), ...measures.map(slider));
  showWeights();
}
