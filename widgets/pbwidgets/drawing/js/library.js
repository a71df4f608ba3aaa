// A private copy of BokehJS, loaded once a page, leaves window.Bokeh to the user's own plots.
const page = (globalThis.pbgamesJS ??= {})

function loadBokeh(bytes) {
  if (!page.Bokeh) new Function(new TextDecoder().decode(bytes)).call(page)
  return page.Bokeh
}
