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
const textAt = (places) => places.split(" ").map((place) => details[place]).join("").trimEnd();
const nameIn = (row) => row.cells[0].textContent;
const scrollBarRoom = 12; // On a phone, the scroll bars cover the edge of the grid.

let order = { column: 0, descending: false };
let current = students[0].cells[0]; // The grid's one tab stop.
let dialogWasPressed = false; // Whether a click has started in the dialog since it opened.

// Sorting and filtering

function sortKey(row) {
  const cell = row.cells[order.column];
  if (cell.matches(".name")) return students.indexOf(row); // They come sorted by name.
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

const testHeadings = [...headings.querySelectorAll(".test")];
const fails = (row, heading) => "failure" in row.cells[heading.cellIndex].dataset;
const failureTexts = new Map();

// The student's reason and each failed test, as texts to search. Each text starts with the name.
function failuresOf(row) {
  if (!failureTexts.has(row)) {
    const failures = testHeadings
      .filter((heading) => fails(row, heading))
      .map(({ cellIndex, title }) => {
        const { textContent, dataset } = row.cells[cellIndex];
        return `${textContent} on test ${title}: ${textAt(dataset.failure)}`;
      });
    const texts = [row.cells[reasonColumn].textContent, ...failures];
    failureTexts.set(row, texts.map((text) => plain(`${nameIn(row)} ${text}`)));
  }
  return failureTexts.get(row);
}

// A pattern that finds "ron" in "ronald", but not in "wrong". It finds ".py" anywhere.
function atWordStart(word) {
  const boundary = /^[\p{L}\p{N}]/u.test(word) ? "(?:^|[^\\p{L}\\p{N}])" : "";
  return new RegExp(boundary + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "u");
}

// The test that the words name, as "7" and "test 7" do.
function testNamed(words) {
  const named = (typed) =>
    testHeadings.find(({ title }) => wordsOf(title).join(" ") === typed.join(" "));
  return named(words) ?? (words[0] === "test" ? named(words.slice(1)) : undefined);
}

// The number under the test's heading leaves out the students who are not marked.
function failing(test) {
  const rows = students.filter((row) => fails(row, test));
  const unmarked = rows.filter((row) => row.querySelector(".verdict.JE")).length;
  const parts = unmarked ? ` (${rows.length - unmarked} marked, ${unmarked} not marked)` : "";
  return [rows, `Failing test ${test.title}${parts}:`];
}

// Returns the rows that the words find, and a remark if the rows were not found by name.
function search(words) {
  const hasAll = (within) => words.every((word) => within.includes(word));
  const whole = students.filter((row) => hasAll(wordsOf(nameIn(row))));
  // "Li Ng" does not find Oliver Young as well, but the single word "Ann" also finds Anna.
  if (whole.length && words.length > 1) return [whole, ""];
  // A test's name such as "7" is a part of many ids, so only a whole word of a name comes first.
  const test = !whole.length && testNamed(words);
  if (test) return failing(test);
  const named = students.filter((row) => hasAll(plain(nameIn(row))));
  if (named.length) return [named, ""];
  // "test 9" stays one phrase, or it would find any failed test whose reason has a 9.
  const patterns = words.join(" ").match(/(?:test )?\S+/g).map(atWordStart);
  const matches = (text) => patterns.every((pattern) => pattern.test(text));
  const rows = students.filter((row) => failuresOf(row).some(matches));
  return [rows, rows.length ? "No name matches. By reason:" : "No name or reason matches:"];
}

function filter() {
  const [found, remark] = search(wordsOf(element("search").value));
  const [matching, kind] = [new Set(found), element("filter").value];
  for (const row of students) {
    row.hidden = !matching.has(row) || (kind !== "" && !row.dataset.kinds.split(" ").includes(kind));
  }
  const shown = students.filter((row) => !row.hidden).length;
  const count = `${remark} ${shown} of ${students.length} shown`.trim();
  element("count").value = remark || shown < students.length ? count : "";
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
  element("detail").textContent = textAt((ran ? cell : row).dataset.detail) + usage;
  dialogWasPressed = false;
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

// The second half of a double click on a cell lands on the dialog that the first half opened. It
// must not close the dialog, press its button or select a word.
const continuesOpeningClick = ({ detail }) => detail > 1 && !dialogWasPressed;
dialog.addEventListener("mousedown", (event) => {
  if (continuesOpeningClick(event)) event.preventDefault();
  else dialogWasPressed = true;
});
dialog.addEventListener("click", (event) => {
  if (continuesOpeningClick(event)) return event.preventDefault();
  const { target, clientX, clientY } = event;
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === dialog && isOutside) dialog.close();
});
element("controls").addEventListener("input", () => {
  filter();
  remember();
});

// Coming back from a student's feedback, or reloading after the class was marked again

// Rows and columns are saved by name, since a number may be another student's or test's by then.
const columnNames = [...headings.cells].map(({ className, title }) => `${className} ${title}`);

function remember() {
  const state = {
    order: { ...order, column: columnNames[order.column] },
    search: element("search").value,
    filter: element("filter").value,
    cell: [nameIn(current.parentElement), columnNames[current.cellIndex]],
    scroll: [scroller.scrollLeft, scroller.scrollTop],
  };
  history.replaceState(state, "");
}

function restore(state) {
  const row = students.find((each) => nameIn(each) === state.cell[0]);
  const cell = row?.cells[Math.max(columnNames.indexOf(state.cell[1]), 0)];
  const column = columnNames.indexOf(state.order.column);
  if (column >= 0) order = { ...state.order, column };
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
