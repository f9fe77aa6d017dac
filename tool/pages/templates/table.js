// Filters and sorts the overview's table, which is whole without it.
"use strict";
const body = document.querySelector("tbody");
const rows = [...body.rows];
const bars = document.querySelectorAll(".bar");
const [search, kind, check, shown] = ["search", "kind", "check", "shown"].map((id) => document.getElementById(id));
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter() {
  const wanted = folded(search.value.trim());
  for (const row of rows) {
    row.hidden =
      !folded(row.dataset.search).includes(wanted) ||
      (kind.value !== "" && row.dataset.kind !== kind.value) ||
      (check.value !== "" && !row.dataset.checks.includes(` ${check.value} `));
  }
  for (const bar of bars) bar.setAttribute("aria-pressed", bar.value === check.value);
  shown.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

// A cell without a value comes last, whichever way the others go.
function sort(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = heading.classList.contains("number")
    ? (a, b) => a - b
    : new Intl.Collator(undefined, { numeric: true }).compare;
  const column = heading.cellIndex;
  const keyed = rows.map((row) => [row.cells[column].dataset.value ?? row.cells[column].textContent, row]);
  keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
  body.replaceChildren(...keyed.map(([, row]) => row));
}

for (const control of [search, kind, check]) control.addEventListener("input", filter);
for (const heading of document.querySelectorAll("thead th")) heading.addEventListener("click", () => sort(heading));
for (const bar of bars) {
  bar.addEventListener("click", () => {
    check.value = check.value === bar.value ? "" : bar.value;
    filter();
  });
}
addEventListener("pageshow", filter);
