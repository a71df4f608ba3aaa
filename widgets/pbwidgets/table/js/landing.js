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
  // Cells that come into view take their true heights, so it takes a second go.
  table.scrollIntoView()
  setTimeout(() => table.scrollIntoView(), SETTLE_MS)
  const ranAll = !wasRun && isActive([...notebook.querySelectorAll(".jp-Cell")].at(-1))
  if (ranAll && !document.activeElement.matches("input, textarea, [contenteditable=true]")) {
    table.querySelector(".pb-board")?.focus({ preventScroll: true })
  }
}

// One with a board, or failing that any.
function firstTable(notebook) {
  return notebook.querySelector(".pb-table:has(.pb-frame)") ?? notebook.querySelector(".pb-table")
}

// A table that another widget has just set out, at a click.
function showWithin(table) {
  if (table.parentElement.closest(".pb-table").contains(document.activeElement)) table.scrollIntoView()
}

// Only if the table is in sight: its reader may have gone on to something else.
function revealSoon(table, name) {
  setTimeout(() => {
    const { top, bottom } = table?.getBoundingClientRect() ?? {}
    const part = top < innerHeight && bottom > 0 && partsOf(table, `.${name}`).find(isUsable)
    if (!part) return
    part.scrollIntoView({ block: "nearest" })
    if (table.contains(document.activeElement)) part.querySelector("button[data-pick]")?.focus({ preventScroll: true })
  }, 2 * SETTLE_MS)
}

function landSoon(table) {
  setTimeout(() => land(table), SETTLE_MS)
}
