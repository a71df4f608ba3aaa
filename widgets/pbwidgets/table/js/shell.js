// The browser's half of Shell.

// A button that plays a move may mean something else by the time of a second click.
function dropRepeats(table, signal) {
  let clickedOnce = false
  const drop = (event) => {
    if (event.detail <= 1) clickedOnce = Boolean(event.target.closest(".pb-once"))
    else if (clickedOnce) event.stopPropagation()
  }
  table.addEventListener("click", drop, { signal, capture: true })
}

function render({ model, el }) {
  const closing = new AbortController()
  // A view is made before it is put in the page, and first has a size when it is there.
  const placed = new ResizeObserver(() => {
    const table = el.isConnected && el.closest(".pb-table")
    if (!table) return
    placed.disconnect()
    dropRepeats(table, closing.signal)
    keepAccessible(table, closing.signal)
    requestAnimationFrame(() => keepFitted(table, closing.signal))
    landSoon(table)
  })
  placed.observe(el)
  const reveal = (message) => revealSoon(el.closest(".pb-table"), message.reveal)
  model.on("msg:custom", reveal)
  return () => {
    model.off("msg:custom", reveal)
    placed.disconnect()
    closing.abort()
  }
}

export default { render }
