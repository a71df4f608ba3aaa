// The browser's half of BokehView: shows the kernel's Bokeh document, applies its patches, and
// sends back pointer events and keys.

const TYPING = "input, textarea, select, [contenteditable]"
const SETTLE_MS = 200

// A private copy of BokehJS, loaded once a page, leaves window.Bokeh to the user's own plots.
const page = (globalThis.pbgamesJS ??= {})

function render({ model, el }) {
  const me = Math.random()
  const listeners = new AbortController()
  let doc, views, clickedOnce
  let queue = Promise.resolve()

  async function show(json, library) {
    if (!page.Bokeh) new Function(new TextDecoder().decode(library)).call(page)
    doc = el.bokehDocument = page.Bokeh.require("document").Document.from_json(JSON.parse(json))
    doc.on_change((event) => {
      if (event.sync && event.kind === "MessageSent") {
        model.send({ patch: doc.create_json_patch([event]) })
      }
    })
    el.textContent = ""
    views = await page.Bokeh.require("embed/standalone").add_document_standalone(doc, el)
    // A key that reached JupyterLab would be its shortcut: R turns the cell raw, board and all.
    const scope = el.closest(".pb-keys") ?? el
    scope.addEventListener("keydown", takeKey, { signal: listeners.signal })
    scope.addEventListener("click", dropRepeat, { signal: listeners.signal, capture: true })
    if (el.matches(".pb-board") && !scope.matches(".pb-lesson")) setTimeout(() => revealTop(scope), SETTLE_MS)
  }

  // Run All ends on the last cell, which leaves the prompt and half the board above the window.
  function revealTop(scope) {
    const edge = scope.closest(".jp-Notebook")?.getBoundingClientRect().top
    const { top, bottom } = scope.getBoundingClientRect()
    if (top < edge && edge < bottom) scope.scrollIntoView()
  }

  // A button that plays a move may mean something else by the time of a second click.
  function dropRepeat(event) {
    if (event.detail <= 1) clickedOnce = Boolean(event.target.closest(".pb-once"))
    else if (clickedOnce) event.stopPropagation()
  }

  function takeKey(event) {
    const plain = event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey
    // In a menu a letter picks an entry. JupyterLab would take it to add or delete a cell.
    if (plain && event.target.matches("select")) event.stopPropagation()
    if (!plain || event.target.matches(TYPING)) return
    event.stopPropagation()
    model.send({ key: event.key })
  }

  async function handle(message, buffers) {
    if (message.to === me) await show(message.doc, buffers[0])
    else if (message.patch) doc?.apply_json_patch(JSON.parse(message.patch))
  }

  function listen(message, buffers) {
    queue = queue.then(() => handle(message, buffers)).catch(console.error)
  }

  const focus = () => el.focus({ preventScroll: true })
  el.tabIndex = 0
  el.textContent = "Loading the board. If it does not come, run this cell again."
  el.onpointerdown = focus
  el.onpointermove = () => document.activeElement.matches(TYPING) || focus()
  model.on("msg:custom", listen)
  model.send({ hello: me, library: !page.Bokeh })

  return () => {
    model.off("msg:custom", listen)
    listeners.abort()
    queue.then(() => {
      views?.clear()
      doc?.clear({ sync: false })
    })
  }
}

export default { render }
