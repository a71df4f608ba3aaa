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
  for (const tab of table.querySelectorAll(".pb-tab-row button")) tab.ariaPressed = tab.matches(".pb-chosen")
  for (const icon of table.querySelectorAll("button i[class*=fa-toggle]")) {
    icon.parentElement.ariaPressed = icon.matches(".fa-toggle-on")
  }
  for (const tree of table.querySelectorAll(".pb-tree")) {
    Object.assign(tree, { role: "img", ariaLabel: "The tree of lines. The timeline reaches each step." })
  }
  for (const box of table.querySelectorAll(SCROLLING)) box.tabIndex = 0
  for (const said of table.querySelectorAll(".pb-prompt, .pb-notice")) said.role ||= "status"
}

function keepAccessible(table, signal) {
  const focus = new Focus(table, signal)
  let timer

  function tidy() {
    timer = null
    label(table)
    focus.tidy()
  }

  const changes = new MutationObserver(() => (timer ??= setTimeout(tidy, TIDY_MS)))
  changes.observe(table, { subtree: true, childList: true, attributeFilter: ["style", "disabled", "class"] })
  signal.addEventListener("abort", () => changes.disconnect())
  table.addEventListener("keydown", keepKeys, { signal })
  tidy()
}
