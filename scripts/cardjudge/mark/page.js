"use strict";
const element = (id) => document.getElementById(id);
const details = JSON.parse(element("details").textContent);
const [scroller, table, dialog, notes] = ["main", "table", "dialog", "details"].map((tag) =>
  document.querySelector(tag),
);
const headings = element("headings");
const students = [...table.tBodies[0].rows];
const reasonColumn = headings.querySelector(".reason").cellIndex;
const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
const compareLetters = new Intl.Collator("en", { sensitivity: "base" }).compare;
const plainLetters = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
const nameIn = (row) => row.cells[0].textContent;
const scrollBarRoom = 12; // On a phone, the scroll bars cover the edge of the grid.

let order = { column: 0, descending: false };
let current = students[0].cells[0]; // The grid's one tab stop.

// Sorting and filtering

function sortKey(row) {
  const cell = row.cells[order.column];
  if (cell.matches(".name")) return students.indexOf(row); // They come sorted, as in marks.csv.
  if (cell.matches(".score, .points")) return cell.textContent ? Number(cell.textContent) : -1;
  // Failures come first, then what was not run, and what passed is last.
  const ranks = { "": "1", AC: "2" };
  if (cell.matches(".test, .verdict")) return ranks[cell.textContent] ?? `0${cell.textContent}`;
  return cell.textContent;
}

function sort() {
  const keyed = students.map((row) => [sortKey(row), row]);
  const sign = order.descending ? -1 : 1;
  keyed.sort(([a], [b]) => sign * (typeof a === "number" ? a - b : compareText(a, b)));
  table.tBodies[0].append(...keyed.map(([, row]) => row));
  for (const heading of headings.cells) heading.removeAttribute("aria-sort");
  const direction = order.descending ? "descending" : "ascending";
  headings.cells[order.column].setAttribute("aria-sort", direction);
}

// Removes case, accents, special spaces and curly quotes, which nobody types into a search. Unicode
// does not decompose a letter such as ł, but the collator sorts it like the plain letter.
function plain(text) {
  return text
    .replace(/['‘’ʻʼ`´]/g, "")
    .replace(/[“”]/g, '"')
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase()
    .replaceAll("ı", "i")
    .replace(/(?![a-z])\p{Script=Latin}/gu, (letter) =>
      plainLetters.find((each) => compareLetters(each, letter) === 0) ?? letter,
    );
}

const wordsOf = (text) => plain(text).split(/[\s,]+/).filter(Boolean);

// The rows for the first of these that finds any: a name that has all the words whole ("Li Ng" but
// not "Oliver Young"), a name that contains them, a name and reason that contain them. One word is
// never matched whole, so that "Ann" also finds "Anna".
function rowsMatching(words) {
  const hasAll = (within) => words.every((word) => within.includes(word));
  const searches = [
    (row) => words.length > 1 && hasAll(wordsOf(nameIn(row))),
    (row) => hasAll(plain(nameIn(row))),
    (row) => hasAll(plain(`${nameIn(row)} ${row.cells[reasonColumn].textContent}`)),
  ];
  for (const search of searches) {
    const rows = students.filter(search);
    if (rows.length) return new Set(rows);
  }
  return new Set();
}

function filter() {
  const matching = rowsMatching(wordsOf(element("search").value));
  const kind = element("filter").value;
  for (const row of students) {
    row.hidden = !matching.has(row) || (kind !== "" && !row.dataset.kinds.split(" ").includes(kind));
  }
  const shown = students.filter((row) => !row.hidden).length;
  element("count").value = shown < students.length ? `${shown} of ${students.length} shown` : "";
  if (current.parentElement.hidden) setTabStop((visibleRows()[2] ?? headings).cells[0]);
}

// Keyboard navigation

function visibleRows() {
  return [headings, element("failing"), ...table.tBodies[0].rows].filter((row) => !row.hidden);
}

function setTabStop(cell) {
  current.removeAttribute("tabindex");
  current = cell;
  cell.tabIndex = 0;
}

// The browser's own scrolling would leave a cell under the fixed rows or columns.
function bringIntoView(cell) {
  const view = scroller.getBoundingClientRect();
  const box = cell.getBoundingClientRect();
  const top = table.tHead.getBoundingClientRect().bottom;
  const left = cell.parentElement.cells[1].getBoundingClientRect().right;
  if (!table.tHead.contains(cell)) {
    const below = Math.max(box.bottom + scrollBarRoom - view.top - scroller.clientHeight, 0);
    scroller.scrollTop += Math.min(Math.ceil(below), Math.floor(box.top - top));
  }
  if (cell.cellIndex > 1) {
    const beyond = Math.max(box.right + scrollBarRoom - view.left - scroller.clientWidth, 0);
    scroller.scrollLeft += Math.min(Math.ceil(beyond), Math.floor(box.left - left));
  }
  window.scrollBy(0, Math.min(view.top, Math.max(view.bottom - window.innerHeight, 0)));
}

function focusOn(cell) {
  const before = current;
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  if (before !== cell) setTabStop(cell);
  bringIntoView(cell);
}

function cellAfter({ key, ctrlKey }) {
  const rows = visibleRows();
  const [row, column] = [rows.indexOf(current.parentElement), current.cellIndex];
  const room = scroller.clientHeight - table.tHead.offsetHeight;
  const page = Math.max(Math.floor(room / rows.at(-1).offsetHeight) - 1, 1);
  const place = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - page, column],
    PageDown: [row + page, column],
    Home: [ctrlKey ? 2 : row, 0],
    End: [ctrlKey ? Infinity : row, Infinity],
  }[key];
  const nearest = (list, index) => list[Math.min(Math.max(index, 0), list.length - 1)];
  return place && nearest(nearest(rows, place[0]).cells, place[1]);
}

// Acting on a cell

function showDetail(cell) {
  const row = cell.parentElement;
  const ran = "detail" in cell.dataset;
  const test = ran ? `, test ${headings.cells[cell.cellIndex].textContent}` : "";
  const usage = ran ? `\n\n${cell.dataset.usage}` : "";
  element("place").textContent = nameIn(row) + test;
  element("detail").textContent = details[(ran ? cell : row).dataset.detail] + usage;
  dialog.showModal();
  element("detail").scrollTop = 0;
}

function activate(cell) {
  if (!table.tHead.contains(cell)) return showDetail(cell);
  const column = cell.cellIndex;
  order = { column, descending: column === order.column && !order.descending };
  sort();
  scroller.scrollTop = 0;
}

table.addEventListener("click", ({ target }) => {
  const cell = target.closest("th, td");
  if (!visibleRows().includes(cell?.parentElement)) return;
  focusOn(cell);
  if (!target.closest("a")) activate(cell);
  remember();
});

table.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey) return; // These are the browser's, such as Back.
  const link = current.querySelector("a");
  const next = cellAfter(event);
  if (next) focusOn(next);
  else if (event.key === "Enter" && link) link.click();
  else if (event.key === "Enter" || event.key === " ") activate(current);
  else return;
  event.preventDefault();
  if (!next) remember();
});

table.addEventListener("keyup", ({ key }) => key === "Tab" && bringIntoView(current));
dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === dialog && isOutside) dialog.close();
});
element("controls").addEventListener("input", () => {
  filter();
  remember();
});

// Coming back from a student's feedback, or reloading after the class was marked again

// The row is saved by the student's name, since its number may be another student's by then.
function remember() {
  const state = {
    order,
    search: element("search").value,
    filter: element("filter").value,
    cell: [nameIn(current.parentElement), current.cellIndex],
    scroll: [scroller.scrollLeft, scroller.scrollTop],
  };
  history.replaceState(state, "");
}

function restore(state) {
  const cell = students.find((row) => nameIn(row) === state.cell[0])?.cells[state.cell[1]];
  if (state.order.column < headings.cells.length) order = state.order;
  element("search").value = state.search;
  element("filter").value = state.filter;
  if (element("filter").selectedIndex < 0) element("filter").value = "";
  sort();
  filter();
  scroller.scrollTo(...state.scroll);
  if (cell && !cell.parentElement.hidden) focusOn(cell);
}

let notesWereOpen = false;
window.addEventListener("beforeprint", () => {
  notesWereOpen = notes.open;
  notes.open = true;
});
window.addEventListener("afterprint", () => (notes.open = notesWereOpen));

for (const link of table.querySelectorAll("a")) link.tabIndex = -1;
headings.cells[0].setAttribute("aria-sort", "ascending");
setTabStop(current);
window.addEventListener("pageshow", () => history.state && restore(history.state));
