"use strict";
// Every name and message reaches the page as a text node, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const text = (index) => data.strings[index];
const byId = (id) => document.getElementById(id);
const count = (counts, column) => counts[data.columns.indexOf(column)];
const PAGE_SIZE = 50;
const MARKS = { failing: "", known: "k", imprecise: "≈", pass: "✓", untested: "–" };
const state = { backend: 0, mode: null };

function node(tag, attributes = {}, ...children) {
  const drawn = ["svg", "line", "circle", "rect", "polyline", "text", "title"].includes(tag);
  const made = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

function status(counts) {
  return ["failing", "known", "imprecise", "pass"].find((column) => count(counts, column)) ?? "untested";
}

function totals(cells) {
  return data.columns.map((_, column) => cells.reduce((sum, cell) => sum + cell[2][column], 0));
}

function inWords(counts) {
  const parts = data.columns.map((name, column) => counts[column] && `${counts[column].toLocaleString("en")} ${name}`);
  return parts.filter(Boolean).join(" · ");
}

function tab(label, cells, pressed, choose) {
  const failing = count(totals(cells), "failing");
  const badge = failing ? [node("span", { class: "badge failing" }, String(failing))] : [];
  const onclick = () => { choose(); drawTabs(); drawMatrix(); };
  return node("button", { "aria-pressed": pressed, onclick }, label, ...badge);
}

function drawTabs() {
  const cellsOf = (backend) => backend.modes.flatMap(([, cells]) => cells);
  byId("backends").replaceChildren(...data.backends.map((backend, index) =>
    tab(backend.title, cellsOf(backend), index === state.backend, () => { state.backend = index; })));
  const { modes } = data.backends[state.backend];
  if (!modes.some(([mode]) => mode === state.mode)) {
    [state.mode] = modes.find(([, cells]) => count(totals(cells), "failing")) ?? modes[0];
  }
  byId("modes").replaceChildren(...modes.map(([mode, cells]) =>
    tab(mode, cells, mode === state.mode, () => { state.mode = mode; })));
}

function drawMatrix() {
  const [, cells] = data.backends[state.backend].modes.find(([mode]) => mode === state.mode);
  const dtypes = data.dtypes.filter((dtype) => [dtype, ""].includes(byId("dtype").value));
  const wanted = byId("op").value.trim().toLowerCase();
  const show = byId("show").value;
  const kept = cells.filter(([op, dtype]) => text(op).toLowerCase().includes(wanted) && dtypes.includes(text(dtype)));
  const qualifies = ([, , counts]) => show === "all" || (show === "tested" ? status(counts) !== "untested" : count(counts, show));
  const rows = [...Map.groupBy(kept, ([op]) => text(op))].filter(([, row]) => row.some(qualifies));
  rows.sort(([a], [b]) => a.localeCompare(b));
  byId("totals").textContent = rows.length ? inWords(totals(rows.flatMap(([, row]) => row))) : "No op matches these filters.";
  byId("matrix").replaceChildren(
    node("thead", {}, node("tr", {}, node("td"), ...dtypes.map((dtype) => node("th", { scope: "col" }, dtype)))),
    node("tbody", {}, ...rows.map(([op, row]) => node("tr", {}, node("th", { scope: "row" }, op),
      ...dtypes.map((dtype) => cellNode(row.find((cell) => text(cell[1]) === dtype)))))));
  byId("details").replaceChildren(node("p", { class: "dim" }, "Choose a cell to see its checks."));
  drawDefects(wanted, dtypes);
}

function drawDefects(wanted, dtypes) {
  const backend = data.backends[state.backend];
  const defects = data.defects.filter(([title, op, dtype]) =>
    title === backend.title && op.toLowerCase().includes(wanted) && dtypes.includes(dtype));
  const counts = [...Map.groupBy(defects, (defect) => defect[7])].map(([severity, found]) => `${found.length} ${severity}`);
  byId("severities").textContent = counts.length ? `Defects, the worst first: ${counts.join(" · ")}` : "";
  byId("defects").replaceChildren(...defects.map(([, op, dtype, name, mode, check, outcome, severity, checks, entry]) => {
    const cell = backend.modes.find(([own]) => own === mode)[1].find(([o, d]) => text(o) === op && text(d) === dtype);
    const onclick = () => drawDetails(cell, mode, { name, check, entry });
    return node("li", {}, node("button", { onclick }, node("span", { class: `badge ${severity}` }, severity),
      ` ${[op, dtype, name, mode, check].join("/")} `, node("span", { class: "dim" }, `${outcome}, ${checks} failing`)));
  }));
  byId("defects").querySelector("button")?.click();
}

function cellNode(cell) {
  if (!cell) return node("td");
  const [op, dtype, counts] = cell;
  const kind = status(counts);
  const onclick = ({ target }) => {
    byId("matrix").querySelector(".chosen")?.classList.remove("chosen");
    target.classList.add("chosen");
    drawDetails(cell);
  };
  const title = `${text(op)}/${text(dtype)}: ${inWords(counts)}`;
  return node("td", {}, node("button", { class: kind, title, onclick }, MARKS[kind] || String(count(counts, "failing"))));
}

// A defect's own check comes first, with the defect's whole entry.
function drawDetails([op, dtype, counts, why, failures], mode = state.mode, defect = null) {
  const list = node("div");
  const leads = ([name, check]) => text(name) === defect?.name && text(check) === defect.check;
  const rank = (failure) => [!leads(failure), !failure[6], !text(failure[4]), ...failure[10], !text(failure[0]).startsWith("ordinary")];
  const waiting = failures.toSorted((a, b) => rank(a).map((key, at) => key - rank(b)[at]).find(Boolean) ?? 0);
  const more = node("button", { class: "more", onclick: showMore }, "Show more");
  function showMore() {
    list.append(...waiting.splice(0, PAGE_SIZE).map((failure) => failureNode(text(op), text(dtype), mode, failure, leads(failure) ? defect.entry : null)));
    more.hidden = !waiting.length;
  }
  showMore();
  list.firstChild?.setAttribute("open", "");
  const heading = `${text(op)}/${text(dtype)} · ${mode} · ${data.backends[state.backend].title}`;
  const reason = why === null ? [] : [node("p", { class: "dim" }, `Not compared, for example ${text(why)}`)];
  byId("details").replaceChildren(node("h2", {}, heading), node("p", { class: "dim" }, inWords(counts)), list, more, ...reason);
}

function failureNode(op, dtype, mode, [name, check, outcome, message, known, rerun, fails, against, points, severity], entry) {
  const id = [op, dtype, text(name), mode, text(check)].join("/");
  const kind = fails ? "failing" : text(known) ? "known" : "imprecise";
  const summary = node("summary", {}, `${text(name)}/${text(check)}`, node("span", { class: `badge ${kind}` }, text(outcome)),
    node("span", { class: "dim" }, ` ${text(severity)}`));
  const ontoggle = ({ target }) => {
    if (target.children.length > 1) return;
    const samples = JSON.parse(text(points));
    target.append(node("pre", {}, text(entry ?? message)), ...(samples.length ? plot(samples, text(against)) : []));
    if (text(known)) target.append(node("p", {}, `Known: ${text(known)}`));
    if (text(rerun) && entry === null) target.append(node("pre", {}, text(rerun).replace("\0", () => id)));
  };
  return node("details", { ontoggle }, summary);
}

function label(value) {
  const size = Math.abs(value);
  return size && (size < 1e-3 || size >= 1e5) ? value.toExponential(0) : String(Number(value.toPrecision(3)));
}

// Linear where the inputs are of one size, and otherwise logarithmic on each side of zero.
function inputScale(values) {
  const sizes = values.map(Math.abs).filter(Boolean);
  const smallest = Math.min(...sizes);
  const wide = sizes.length && Math.max(...sizes) / smallest > 1e3;
  const warp = (x) => (wide && x ? Math.sign(x) * (1 + Math.log10(Math.abs(x)) - Math.log10(smallest)) : x / 2);
  const [low, high] = [Math.min(...values), Math.max(...values)].map(warp);
  return (x) => (high > low ? (warp(x) - low) / (high - low) : 0.5);
}

function plot(samples, against) {
  const [left, right, top, bottom, lane] = [52, 490, 30, 190, 18];
  const isNumber = (value) => typeof value === "number";
  const inputs = samples.map(([x]) => x).filter(isNumber).sort((a, b) => a - b);
  const share = inputScale(inputs);
  const px = (x) => (isNumber(x) ? left + 10 + share(x) * (right - left - 20) : right + 30);
  const sizes = samples.flatMap(([, error, bound]) => [error, bound]).filter((value) => isNumber(value) && value > 0);
  const low = sizes.length ? Math.floor(Math.log10(Math.min(...sizes))) : 0;
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...sizes, Number.MIN_VALUE))));
  const atPower = (power) => bottom - ((power - low) / (high - low)) * (bottom - top);
  // Zero and infinity have no logarithm, so each gets a lane of its own.
  const py = (y) => (!isNumber(y) ? top - lane : y > 0 ? atPower(Math.log10(y)) : bottom + lane);
  const parts = [];
  const rule = (y, words) => parts.push(node("line", { class: "grid", x1: left, x2: right + 40, y1: y, y2: y }),
    node("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, words));
  for (let power = low; power <= high; power += Math.ceil((high - low) / 5)) rule(atPower(power), `1e${power}`);
  rule(bottom + lane, "0");
  rule(top - lane, "∞, NaN");
  let lastTick = -Infinity;
  for (const x of [...inputs, ...(inputs.length < samples.length ? ["∞, NaN"] : [])]) {
    if (px(x) - lastTick < (isNumber(x) ? 64 : 0)) continue;
    lastTick = px(x);
    parts.push(node("text", { x: px(x), y: bottom + lane + 18, "text-anchor": "middle" }, isNumber(x) ? label(x) : x));
  }
  parts.push(node("text", { x: (left + right) / 2, y: bottom + lane + 34, "text-anchor": "middle" }, against));
  const ordered = samples.filter(([x]) => isNumber(x)).sort(([a], [b]) => a - b);
  parts.push(node("polyline", { class: "bound", points: ordered.map(([x, , bound]) => `${px(x)},${py(bound)}`).join(" ") }));
  for (const [x, error, bound, fails] of samples) {
    parts.push(node("rect", { class: "bound-mark", x: px(x) - 3, y: py(bound) - 1, width: 6, height: 2 }),
      node("circle", { class: fails ? "beyond" : "within", cx: px(x), cy: py(error), r: 3 },
        node("title", {}, `${against} ${x}: error ${error}, bound ${bound}`)));
  }
  const caption = `Absolute error of ${samples.length} sampled elements. The line is the bound, and filled points fail.`;
  return [node("svg", { viewBox: "0 0 540 250", role: "img", "aria-label": caption }, ...parts), node("div", { class: "dim" }, caption)];
}

byId("dtype").append(new Option("All dtypes", ""), ...data.dtypes.map((dtype) => new Option(dtype, dtype)));
byId("notes").textContent = data.notes.join("\n");
byId("legend").append(...Object.entries(MARKS).map(([kind, mark]) =>
  node("span", { class: kind }, `${mark || "n"} ${kind === "untested" ? "not compared" : kind}`)));
if (data.backends.length) {
  for (const id of ["op", "dtype", "show"]) byId(id).oninput = drawMatrix;
  state.backend = Math.max(0, data.backends.findIndex(({ modes }) => modes.some(([, cells]) => count(totals(cells), "failing"))));
  drawTabs();
  drawMatrix();
} else {
  byId("totals").textContent = "These files hold no results.";
}
