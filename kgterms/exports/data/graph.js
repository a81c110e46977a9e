// A term and its nearest neighbours as a graph: the term in the middle, and the more alike, the thicker the line.

const NEIGHBOURS_DRAWN = 10;

/** How strongly the two are linked, in hundredths. */
function tie(first, second) {
  const score = (from, to) => links.score[from.linkRows.find((row) => terms[links.related[row]] === to)] ?? 0;
  return Math.max(score(first, second), score(second, first));
}

/** Round the ring, each neighbour is followed by the one that is most like it. */
function ringOrder(neighbours) {
  const order = neighbours.slice(0, 1);
  const rest = neighbours.slice(1);
  while (rest.length) {
    const ties = rest.map(({ term }) => tie(order.at(-1).term, term));
    order.push(...rest.splice(ties.indexOf(Math.max(...ties)), 1));
  }
  return order;
}

/** Down the right of a ring and up its left, in even rows, so that no label covers another. */
function placeNeighbours(neighbours) {
  const rows = Math.ceil(neighbours.length / 2);
  return ringOrder(neighbours).map((neighbour, place) => {
    const side = place < rows ? 1 : -1;
    const y = side * (1 - (2 * (place % rows) + 1) / rows);
    return { ...neighbour, x: side * Math.sqrt(1 - y ** 2), y, strength: neighbour.score / neighbours[0].score };
  });
}

/** One trace for many lines, with a gap after each. */
function lines(pairs, colour, width) {
  const along = (axis) => pairs.flatMap(([from, to]) => [from[axis], to[axis], null]);
  return {
    x: along("x"),
    y: along("y"),
    mode: "lines",
    hoverinfo: "skip",
    line: { color: themeColour(colour), width },
  };
}

function drawGraph(term, neighbours) {
  const nodes = placeNeighbours(neighbours.slice(0, NEIGHBOURS_DRAWN));
  const centre = { x: 0, y: 0 };
  const colour = (node) => (node.term.cluster === term.cluster ? "node" : "other-node");
  const weakest = Math.min(...nodes.map((node) => tie(term, node.term)));
  const pairs = nodes.flatMap((first, place) => nodes.slice(place + 1).map((second) => [first, second]));
  const among = lines(
    pairs.filter(([first, second]) => tie(first.term, second.term) > weakest),
    "line",
    1,
  );
  const spokes = nodes.map((node) => lines([[centre, node]], colour(node), 1 + 3.5 * node.strength ** 2));
  const points = {
    x: nodes.map(({ x }) => x),
    y: nodes.map(({ y }) => y),
    customdata: nodes.map((node) => termAddress(node.term)),
    text: nodes.map((node) => plotText(node.term.label, Math.round(byId("graph").clientWidth / 28))),
    textposition: nodes.map(({ x }) => (x > 0 ? "middle right" : "middle left")),
    hovertext: nodes.map((node) => `Score ${node.score.toFixed(2)} · ${counted(node.term.frequency, "mention")}`),
    hoverinfo: "text",
    mode: "markers+text",
    marker: {
      size: nodes.map((node) => 11 + 2.5 * Math.log(1 + node.term.frequency)),
      color: nodes.map((node) => themeColour(colour(node))),
      opacity: 1,
      line: { color: themeColour("surface"), width: 2 },
    },
  };
  const label = {
    ...centre,
    text: `<b>${plotText(term.label, 18)}</b>`,
    showarrow: false,
    font: { color: themeColour("on-accent") },
    bgcolor: themeColour("accent"),
    borderpad: 6,
  };
  const axis = (reach) => ({ visible: false, fixedrange: true, range: [-reach, reach] });
  const layout = { xaxis: axis(2.1), yaxis: axis(1), annotations: [label], hovermode: "closest", dragmode: false };
  const listeners = { plotly_click: ({ points: [point] }) => location.assign(point.customdata) };
  return plot(byId("graph"), [among, ...spokes, points], layout, listeners);
}
