// The browser's half of a Canvas: holds the scene, and answers the pointer and the keyboard.
// Only a click or a button's key goes to the kernel.

const TYPING = "input, textarea, select, [contenteditable]"
const ZOOM_STEP = 1.4
const SCROLLING_MS = 400
const HOW =
  "The board. Arrow keys go between the lit places, and Enter plays one. " +
  "With Shift they go between all places."

class Board {
  lists = {}
  spots = []
  pointed = []
  pointer = null // On the stage.
  hovered = null
  camera = new Camera()
  cursor = new Cursor(this)
  listeners = new AbortController()

  constructor(model, el) {
    this.model = model
    this.el = el
  }

  // What the kernel sends.

  async open(library) {
    const Bokeh = loadBokeh(library)
    const { el } = this
    el.textContent = ""
    this.painter = new Painter(Bokeh, this)
    this.doc = new (Bokeh.require("document").Document)()
    this.doc.add_root(this.painter.plot)
    const holder = part(el, "pb-plot")
    this.addZoomButtons()
    this.bubbles = new Bubbles(el)
    this.views = await Bokeh.require("embed/standalone").add_document_standalone(this.doc, holder)
    this.painter.view = this.views.get_one(this.painter.plot)
    // The board as a whole takes the focus, and not Bokeh's layer within it.
    this.painter.view.canvas_view.events_el.removeAttribute("tabindex")
    this.listenToPointer(this.painter.plot)
    this.listenToKeys()
    this.moved()
  }

  take(lists, changed, library) {
    const first = !this.painter
    this.lists = lists
    if (changed.includes("look")) [this.look, this.shapes] = [lists.look[0], Object.fromEntries(lists.shapes)]
    if (changed.includes("map")) this.camera.setMap(lists.map[0])
    if (changed.includes("pointed")) this.point(lists.pointed.map((each) => readSpot(each, this.shapes)))
    if (changed.includes("spots")) this.renewSpots(lists.spots.map((each) => readSpot(each, this.shapes)))
    if (first) return this.open(library).catch(console.error)
    if (changed.includes("bubbles")) this.bubbles.remark(lists.bubbles, this.attention())
    for (const name of changed) if (name.startsWith("stamps ")) this.painter.setOff(name.slice(7))
    const backdrop = lists.layers?.slice(0, BACKDROP).flatMap((name) => [`stamps ${name}`, `labels ${name}`])
    if (changed.some((name) => name === "layers" || backdrop?.includes(name))) this.painter.repaint(true)
    if (changed.some((name) => /^(stamps|labels|pointed|map$)/.test(name))) this.painter.repaint()
    this.moved()
  }

  // The map goes to what is pointed out, and comes back afterwards.
  point(spots) {
    if (!this.pointed.length) this.centreBefore = this.camera.centre
    this.pointed = spots
    if (!this.camera.map) return
    if (spots.length) return this.camera.reveal(spots)
    if (!this.el.matches(":hover")) this.camera.centre = this.centreBefore
    this.camera.settle()
  }

  renewSpots(spots) {
    this.spots = spots
    const lit = spots.filter((spot) => spot.lit && spot.onMap)
    if (!lit.some((spot) => this.camera.covers(this.stagePoint(spot)))) this.camera.reveal(lit)
    this.cursor.renew()
  }

  // Places.

  stagePoint(spot) {
    return spot.onMap ? this.camera.toStage(spot.at) : spot.at
  }

  inPixels(point) {
    return point.map((at) => (at * this.el.clientWidth) / this.look.width)
  }

  spotAt(point) {
    const onMap = this.camera.covers(point) && this.camera.toMap(point)
    return this.spots.findLast((spot) => {
      const at = spot.onMap ? onMap : point
      return at && spot.rings.some((ring) => encloses(ring, at))
    })
  }

  // Where a person is most likely to be looking, in pixels.
  attention() {
    if (this.cursor.spot) return this.inPixels(this.cursor.last)
    const { left, top, width, height } = this.el.getBoundingClientRect()
    const [x, y] = [this.pressed?.[0] - left, this.pressed?.[1] - top]
    if (0 < x && x < width && 0 < y && y < height) return [x, y]
    // After a button, just under the prompt. The map is there, and no seat's figures are.
    const [mapLeft, mapTop, mapWidth] = this.camera.map ? this.camera.window : [0, 0, this.look.width]
    const [middle, edge] = this.inPixels([mapLeft + mapWidth / 2, mapTop])
    return [middle, edge - 22]
  }

  // Call it when the pointer, the cursor, the camera or the spots have changed.
  moved() {
    const { camera, cursor, el } = this
    const spot = cursor.spot ?? (this.pointer && this.spotAt(this.pointer))
    const view = camera.map ? `${camera.zoom} ${camera.centre} ${camera.window}` : ""
    if (view !== this.view) {
      this.view = view
      this.showZoomButtons()
      this.painter.repaint(true)
    }
    // With the map in part out of sight, arrows show the way to the lit spots.
    const shown = [spot?.caption, spot?.preview && spot, cursor.spot, !camera.map || camera.showsAll || this.spots]
    if (shown.some((each, i) => each !== this.shown?.[i])) this.painter.repaint()
    this.shown = shown
    this.hovered = spot
    this.bubbles.showTip(spot?.tip, spot?.tip && this.inPixels(cursor.spot ? cursor.last : this.pointer))
    el.dataset.over = spot?.name ? "spot" : camera.map && !camera.showsAll ? "map" : ""
    if (cursor.spot) this.bubbles.describe(cursor.spot)
    else this.bubbles.say("")
  }

  // The pointer.

  listenToPointer(plot) {
    const { camera, el } = this
    const on = (name, act) =>
      plot.on_event(name, (event) => {
        act([event.x, event.y], event)
        this.moved()
      })
    // Bokeh reports a quick second click as a double tap, and a slow one as a press.
    for (const name of ["tap", "doubletap", "pressup"]) {
      on(name, (at) => {
        const target = this.spotAt((this.pointer = at))?.name
        if (target) this.model.send({ click: target, at, again: name === "doubletap" && target === this.clicked })
        this.clicked = target
      })
    }
    on("mousemove", (at) => ([this.pointer, this.cursor.spot] = [at, null]))
    on("mouseleave", () => (this.pointer = null))
    on("panstart", (at) => (this.held = camera.covers(at) && camera.toMap(at)))
    on("pan", (at) => this.held && camera.pan(camera.toStage(this.held).map((was, i) => at[i] - was)))
    on("pinchstart", (at) => (this.pinched = camera.covers(at) && camera.zoom))
    on("pinch", (at, { scale }) => this.pinched && camera.zoomTo(this.pinched * scale, at))

    const signal = this.listeners.signal
    const focus = () => el.contains(document.activeElement) || el.focus({ preventScroll: true, focusVisible: false })
    el.addEventListener("pointerdown", focus, { signal })
    el.addEventListener("pointermove", () => document.activeElement.matches(TYPING) || focus(), { signal })
    addEventListener("pointerdown", (event) => (this.pressed = [event.clientX, event.clientY]), { signal, capture: true })
    addEventListener("wheel", (event) => this.wheel(event), { signal, capture: true, passive: true })
    el.addEventListener("wheel", (event) => this.zoomed === event && event.preventDefault(), { signal, capture: true })
  }

  // A page that is being scrolled past the map goes on scrolling, as it does once the map is whole.
  wheel(event) {
    const { camera } = this
    const over = this.pointer && event.composedPath().includes(this.el) && camera.covers(this.pointer)
    const scrolling = event.timeStamp - this.scrolledAt < SCROLLING_MS
    const zooming = event.timeStamp - this.zoomed?.timeStamp < SCROLLING_MS
    if (!over || scrolling || (event.deltaY > 0 && camera.showsAll && !zooming)) {
      this.scrolledAt = event.timeStamp
      return
    }
    this.zoomed = event
    camera.zoomTo(camera.zoom * ZOOM_STEP ** clamp(-event.deltaY / 150, -1, 1), this.pointer)
    this.moved()
  }

  zooms = {
    "+": ["Zoom in", "+", () => this.camera.zoom * ZOOM_STEP],
    "-": ["Zoom out", "−", () => this.camera.zoom / ZOOM_STEP],
    0: ["Whole map, or back", "⤢", () => (this.camera.showsAll ? this.camera.usual : this.camera.whole)],
  }

  zoom(key) {
    this.camera.zoomTo(this.zooms[key][2]())
    this.moved()
  }

  addZoomButtons() {
    this.zoomButtons = part(this.el, "pb-zoom")
    for (const key of ["+", "-", "0"]) {
      const [label, sign] = this.zooms[key]
      const button = part(this.zoomButtons, "", "button")
      Object.assign(button, { textContent: sign, title: `${label} (${key})`, ariaLabel: label, tabIndex: -1 })
      button.onclick = () => this.zoom(key)
    }
  }

  showZoomButtons() {
    const { camera, look, zoomButtons } = this
    zoomButtons.hidden = !camera.map
    // A finger scrolls the page, unless there is more of the map to see.
    const touch = !camera.map ? "auto" : camera.showsAll ? "pan-y" : "none"
    this.el.style.touchAction = touch
    this.painter.view?.canvas_view.events_el.style.setProperty("touch-action", touch)
    if (!camera.map) return
    const [left, top, , height] = camera.window
    zoomButtons.style.left = `${(100 * left) / look.width}%`
    zoomButtons.style.bottom = `${100 - (100 * (top + height)) / look.height}%`
  }

  // The keyboard.

  listenToKeys() {
    const { cursor, el } = this
    const signal = this.listeners.signal
    const scope = el.closest(".pb-keys") ?? el
    scope.addEventListener("keydown", (event) => this.takeKey(event), { signal })
    el.addEventListener("blur", () => this.moved((cursor.spot = null)), { signal })
  }

  takeKey(event) {
    const { key, target } = event
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches(TYPING)) return
    if (target === this.el && key.startsWith("Arrow")) {
      this.cursor.step(key, event.shiftKey)
      this.bubbles.remarks.replaceChildren()
      this.moved()
    } else if (target === this.el && (key === " " || (key === "Enter" && !event.shiftKey))) {
      if (!this.cursor.spot) this.moved(this.cursor.step("ArrowRight", false))
      else if (this.cursor.spot.name && !event.repeat) this.model.send({ click: this.cursor.spot.name })
    } else if (this.camera.map && (key === "=" || key in this.zooms)) {
      this.zoom(key === "=" ? "+" : key)
    } else if (key.length === 1 && key !== " ") {
      this.model.send({ key })
    } else {
      return
    }
    event.preventDefault()
    event.stopPropagation()
  }

  close() {
    this.listeners.abort()
    this.views?.clear()
    this.doc?.clear()
  }
}

function render({ model, el }) {
  const board = (el.board = new Board(model, el))
  Object.assign(el, { tabIndex: 0, role: "application", ariaLabel: HOW })
  el.textContent = "Loading the board. If it does not come, run this cell again."
  const stop = follow(model, (...news) => board.take(...news), { library: !page.Bokeh })
  return () => {
    stop()
    board.close()
  }
}

export default { render }
