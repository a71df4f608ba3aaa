// Run All ends on a notebook's last cell. This brings the reader back to its first board.

const SETTLE_MS = 250

// When a cell was last run from the keyboard, and when a table was last brought into view.
const lately = (globalThis.pbgamesLately ??= watchReader())

function watchReader() {
  const times = { run: -Infinity, landed: -Infinity }
  const note = (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey)) times.run = performance.now()
  }
  addEventListener("keydown", note, { capture: true })
  return times
}

function land(table) {
  const notebook = table.closest(".jp-Notebook")
  if (!notebook || document.fullscreenElement) return
  if (table.parentElement.closest(".pb-table")) return showWithin(table)
  const cell = table.closest(".jp-Cell")
  const isActive = (each) => each?.matches(".jp-mod-active")
  const wasRun = lately.run > lately.landed && (isActive(cell) || isActive(cell.nextElementSibling))
  if (!wasRun && table !== firstTable(notebook)) return
  lately.landed = performance.now()
  // A still picture has no script of its own to bring it into view.
  const first = notebook.querySelector(".pb-still, .pb-frame")
  ;(!wasRun && first?.matches(".pb-still") ? first : table).scrollIntoView()
}

// One with a board, or failing that any.
function firstTable(notebook) {
  return notebook.querySelector(".pb-table:has(.pb-frame)") ?? notebook.querySelector(".pb-table")
}

// A table that another widget has just set out, at a click.
function showWithin(table) {
  if (table.parentElement.closest(".pb-table").contains(document.activeElement)) table.scrollIntoView()
}

// Only in the view where the person is working, since a widget may be shown twice.
function revealSoon(table, part) {
  if (!table?.matches(":hover, :focus-within")) return
  setTimeout(() => partsOf(table, `.${part}`)[0]?.scrollIntoView({ block: "nearest" }), 2 * SETTLE_MS)
}

function landSoon(table) {
  setTimeout(() => land(table), SETTLE_MS)
}
