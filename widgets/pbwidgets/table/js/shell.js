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
  // A view is made before it is put in the page. No observer would tell when it is, since
  // JupyterLab lays out no cell that is far from the window.
  const waiting = setInterval(() => {
    const table = el.isConnected && el.closest(".pb-table")
    if (!table) return
    clearInterval(waiting)
    dropRepeats(table, closing.signal)
    keepAccessible(table, closing.signal)
    keepFitted(table, closing.signal)
    landSoon(table)
  }, 30)
  const reveal = (message) => revealSoon(el.closest(".pb-table"), message.reveal)
  model.on("msg:custom", reveal)
  return () => {
    model.off("msg:custom", reveal)
    clearInterval(waiting)
    closing.abort()
  }
}

export default { render }
