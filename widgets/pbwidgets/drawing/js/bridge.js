// The browser's half of BokehView: shows the kernel's Bokeh document, applies its patches, and
// sends back pointer events.

function render({ model, el }) {
  const me = Math.random()
  let doc, views
  let queue = Promise.resolve()

  async function show(json, library) {
    const Bokeh = loadBokeh(library)
    doc = el.bokehDocument = Bokeh.require("document").Document.from_json(JSON.parse(json))
    doc.on_change((event) => {
      if (event.sync && event.kind === "MessageSent") {
        model.send({ patch: doc.create_json_patch([event]) })
      }
    })
    el.textContent = ""
    views = await Bokeh.require("embed/standalone").add_document_standalone(doc, el)
  }

  async function handle(message, buffers) {
    if (message.to === me) await show(message.doc, buffers[0])
    else if (message.patch) doc?.apply_json_patch(JSON.parse(message.patch))
  }

  function listen(message, buffers) {
    queue = queue.then(() => handle(message, buffers)).catch(console.error)
  }

  el.textContent = "Loading the chart. If it does not come, run this cell again."
  model.on("msg:custom", listen)
  model.send({ hello: me, library: !page.Bokeh })

  return () => {
    model.off("msg:custom", listen)
    queue.then(() => {
      views?.clear()
      doc?.clear({ sync: false })
    })
  }
}

export default { render }
