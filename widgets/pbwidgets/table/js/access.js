// What ipywidgets and JupyterLab leave undone for a keyboard and a screen reader.

const FIELDS = "input, select, textarea, [role=slider], [role=progressbar]"
const SCROLLING = ".pb-scroll .widget-html-content, .pb-pair ul, .pb-tree, .pb-rules"
const TIDY_MS = 120 // After a change, so as not to hold up the painting of a move.

// A key that reached JupyterLab would be its shortcut: R turns the cell raw, board and all, and
// Enter opens the cell instead of pressing the button.
function keepKeys(event) {
  const runsCell = event.key === "Enter" && event.shiftKey
  const isCommand = event.ctrlKey || event.metaKey || event.altKey
  if (!runsCell && !isCommand && event.key !== "Escape") event.stopPropagation()
}

// A field is named by its tooltip, its placeholder, or the words that stand before it.
function nameOf(field) {
  const widget = field.closest(".jupyter-widgets")
  const own = widget.querySelector("label")?.textContent.trim() || widget.title || widget.querySelector("[title]:not([title=''])")?.title
  return own || field.placeholder?.replace("\u200b", "") || wordsBefore(widget)
}

function wordsBefore(widget) {
  for (let at = widget; at && !at.matches(".pb-table"); at = at.parentElement) {
    for (let before = at.previousElementSibling; before; before = before.previousElementSibling) {
      const words = before.matches(".widget-html, .widget-label") && before.textContent.trim()
      if (words) return words
    }
  }
  return ""
}

function label(table) {
  for (const field of table.querySelectorAll(FIELDS)) {
    const name = nameOf(field)
    if (name && field.ariaLabel !== name) field.ariaLabel = name
  }
  for (const icon of table.querySelectorAll("button i:not([aria-hidden])")) icon.ariaHidden = true
  for (const icon of table.querySelectorAll(".widget-play i")) {
    icon.parentElement.ariaLabel = icon.className.replace("fa fa-", "")
  }
  for (const box of table.querySelectorAll(SCROLLING)) box.tabIndex = 0
  for (const said of table.querySelectorAll(".pb-prompt, .pb-notice")) said.role ||= "status"
}

function keepAccessible(table, signal) {
  let focused, timer
  let asking = null

  // A form or a question takes the focus. A control that goes away hands it to the board.
  function moveFocus() {
    const open = partsOf(table, ".pb-form, .pb-ask").find((each) => each.offsetParent) ?? null
    const active = document.activeElement
    const lost = focused && (!focused.offsetParent || focused.disabled)
    if (open && open !== asking && (table.contains(active) || lost)) {
      open.querySelector(open.matches(".pb-ask") ? "button:last-child" : "input, select")?.focus({ preventScroll: true })
    } else if (lost && (active === focused || !active.offsetParent || active.contains(table))) {
      const onward = [...table.querySelectorAll(".pb-board, button:enabled")].filter((each) => each.offsetParent)
      ;(onward.find((each) => each.matches(".pb-board")) ?? onward[0])?.focus({ preventScroll: true })
    }
    asking = open
  }

  function tidy() {
    timer = null
    label(table)
    moveFocus()
  }

  const changes = new MutationObserver(() => (timer ??= setTimeout(tidy, TIDY_MS)))
  changes.observe(table, { subtree: true, childList: true, attributeFilter: ["style", "disabled"] })
  signal.addEventListener("abort", () => changes.disconnect())
  table.addEventListener("keydown", keepKeys, { signal })
  addEventListener("focusin", ({ target }) => (focused = target.closest?.(".pb-table") === table ? target : null), { signal })
  tidy()
}
