// Makes a board as large as it can be, with all that stands above it and one row below still in view.

const LEAST_HEIGHT = 300
const PASSING = ".pb-drawer, .pb-idea details[open] p" // These push the board down instead.

// The part of the window that scrolls past the table.
function roomFor(table) {
  if (document.fullscreenElement) return innerHeight - 4
  const notebook = table.closest(".jp-WindowedPanel-outer")
  return Math.min(notebook?.clientHeight ?? Infinity, innerHeight) - 4
}

// Only the table's own, and not those of a table within it.
function partsOf(table, selector) {
  return [...table.querySelectorAll(selector)].filter((part) => part.closest(".pb-table") === table)
}

function fit(table) {
  const frame = partsOf(table, ".pb-frame").find((each) => each.offsetParent)
  if (!frame) return
  // A table that is set out at a desk shares the window with the desk's own bar.
  const whole = document.fullscreenElement === table ? table : (table.closest(".pb-desk") ?? table)
  const room = roomFor(whole)
  const size = Math.min(table.clientWidth / 98, room / 54)
  table.style.setProperty("--pb-size", `${Math.min(Math.max(size, 13), 26).toFixed(1)}px`)
  const top = frame.getBoundingClientRect().top
  const isAbove = (part) => part.getBoundingClientRect().bottom <= top
  const heightOf = (parts) => parts.reduce((sum, part) => sum + part.offsetHeight, 0)
  const start = whole.firstElementChild.getBoundingClientRect().top
  const above = top - start - heightOf(partsOf(table, PASSING).filter(isAbove))
  const below = heightOf(partsOf(table, ".pb-timeline"))
  table.style.setProperty("--pb-tall", `${Math.max(Math.floor(room - above - below), LEAST_HEIGHT)}px`)
}

function keepFitted(table, signal) {
  // A change made inside the observer's own call would be reported as a loop.
  const refit = () => requestAnimationFrame(() => fit(table))
  const sizes = new ResizeObserver(refit)
  for (const each of [table, table.closest(".jp-WindowedPanel-outer")]) if (each) sizes.observe(each)
  addEventListener("resize", refit, { signal })
  signal.addEventListener("abort", () => sizes.disconnect())
  document.addEventListener("fullscreenchange", refit, { signal })
  table.addEventListener("click", (event) => {
    if (event.target.closest(".pb-full")?.closest(".pb-table") !== table) return
    if (document.fullscreenElement) document.exitFullscreen()
    else table.requestFullscreen()
  }, { signal })
  fit(table)
}
