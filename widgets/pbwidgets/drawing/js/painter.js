// Paints a scene on a Bokeh plot, through a renderer of our own. Bokeh's glyphs would prepare each
// shape five times over at every change, which takes longer than all the rest of a move.

const GLIDE_MS = 450
const BACKDROP = 2 // So many layers seldom change.

function sceneRenderer(Bokeh) {
  const { Renderer, RendererView } = Bokeh.require("models/renderers/renderer")
  class SceneRenderer extends Renderer {}
  SceneRenderer.prototype.default_view = class extends RendererView {
    _paint(ctx) {
      const { width } = this.plot_view.frame.bbox
      const scale = width / this.plot_model.x_range.end
      ctx.scale(scale, scale)
      ctx.lineJoin = "round"
      ctx.textBaseline = "middle"
      this.model.paintOn(ctx)
    }
  }
  return SceneRenderer
}

// `board` has the scene, the camera and what is under the pointer: see board.js.
class Painter {
  began = {} // When each layer's pieces set off.

  constructor(Bokeh, board) {
    const { Plot, Range1d } = Bokeh.require("models/index")
    const SceneRenderer = (page.SceneRenderer ??= sceneRenderer(Bokeh))
    const { width, height, space } = (this.look = board.look)
    this.board = board
    // Bokeh has a canvas for each of these levels, and paints only one that has changed.
    this.backdrop = new SceneRenderer({ level: "underlay" })
    this.front = new SceneRenderer({ level: "overlay" })
    this.backdrop.paintOn = (ctx) => this.paintLayers(ctx, board.lists.layers?.slice(0, BACKDROP))
    this.front.paintOn = (ctx) => this.paintFront(ctx)
    this.plot = new Plot({
      x_range: new Range1d({ start: 0, end: width }),
      y_range: new Range1d({ start: height, end: 0 }),
      renderers: [this.backdrop, this.front],
      sizing_mode: "stretch_both",
      min_border: 0,
      toolbar_location: null,
      background_fill_color: space,
      border_fill_color: space,
      outline_line_color: null,
      context_menu: null,
    })
  }

  repaint(backdrop = false) {
    this.view?.request_paint(this.front, ...(backdrop ? [this.backdrop] : []))
  }

  setOff(layer) {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.began[layer] = performance.now()
  }

  paintFront(ctx) {
    const { lists, camera, hovered, cursor, pointed } = this.board
    this.paintLayers(ctx, lists.layers?.slice(BACKDROP))
    this.paintPreview(ctx, hovered, "map previews", true)
    for (const spot of pointed) this.ring(ctx, spot, this.look.pointed)
    if (camera.map && !camera.showsAll) this.paintEdge(ctx)
    this.paintPreview(ctx, hovered, "previews", false)
    if (cursor.spot) this.ring(ctx, cursor.spot, this.look.text)
    const { width, captionY, body, text } = this.look
    this.paintLabel(ctx, [hovered?.caption ?? "", width / 2, captionY, body, text, "center", false])
  }

  paintLayers(ctx, names = []) {
    const { lists, camera } = this.board
    for (const name of names) {
      const [stamps, labels] = [lists[`stamps ${name}`] ?? [], lists[`labels ${name}`] ?? []]
      const gone = Math.min(1, (performance.now() - (this.began[name] ?? -Infinity)) / GLIDE_MS)
      if (gone < 1 && stamps.some((stamp) => stamp[10])) this.repaint(lists.layers.indexOf(name) < BACKDROP)
      const onMap = Boolean(camera.map) && camera.layers.includes(name)
      this.paintAll(ctx, stamps, labels, onMap, (1 + Math.cos(Math.PI * gone)) / 2)
    }
  }

  paintPreview(ctx, spot, title, onMap) {
    const { lists } = this.board
    const found = spot && lists[title]?.find(([name]) => name === spot.preview)
    if (!found) return
    const parts = (numbers) => numbers.map((number) => lists[`parts of ${title}`][number])
    const shift = onMap === spot.onMap ? spot.shift : [0, 0]
    this.paintAll(ctx, parts(found[1]), parts(found[2]), onMap, 0, shift)
  }

  // `left` is the share of its motion that each piece has still to travel.
  paintAll(ctx, stamps, labels, onMap, left, shift = [0, 0]) {
    const { camera } = this.board
    ctx.save()
    if (onMap) camera.apply(ctx)
    ctx.translate(...shift)
    for (const stamp of stamps) this.paintStamp(ctx, stamp, left)
    // Far out on a map, lettering is left off rather than shrunk.
    const least = onMap && camera.zoom < 1 ? (0.95 * this.look.tiny) / camera.zoom : 0
    for (const label of labels) if (label[3] >= least) this.paintLabel(ctx, label, left)
    ctx.restore()
  }

  paintStamp(ctx, stamp, left) {
    const [, , , , , , fill, line, stroke, , motion] = stamp
    const [path, moving] = [pathOf(stamp, this.board.shapes), motion && left]
    if (moving) {
      const { a, b, c, d, e, f } = onItsWay(motion, left)
      ctx.save()
      ctx.transform(a, b, c, d, e, f)
    }
    if (fill) {
      ctx.fillStyle = fill
      ctx.fill(path, "evenodd")
    }
    if (line && stroke) {
      ctx.strokeStyle = line
      ctx.lineWidth = stroke
      ctx.stroke(path)
    }
    if (moving) ctx.restore()
  }

  paintLabel(ctx, [text, x, y, size, colour, align, bold, motion], left = 0) {
    const at = motion && left ? onItsWay(motion, left).transformPoint({ x, y }) : { x, y }
    ctx.font = `${bold ? "bold " : ""}${size}px ${this.look.font}`
    ctx.fillStyle = colour
    ctx.textAlign = align
    // A canvas's middle is that of the small letters, and ours is that of the capitals.
    ctx.fillText(text, at.x, at.y + size * 0.05)
  }

  ring(ctx, { area, onMap }, colour) {
    const { camera, shapes } = this.board
    const zoom = onMap ? camera.zoom : 1
    const [shape, x, y, width, height, angle] = area
    const gap = 7 / zoom
    const wider = [shape, x, y, width + gap, height + gap, angle, , , , shape === "box" ? gap : 0]
    ctx.save()
    if (onMap) camera.apply(ctx)
    for (const [style, stroke] of [[this.look.ink, 7], [colour, 3.5]]) {
      ctx.strokeStyle = style
      ctx.lineWidth = stroke / zoom
      ctx.stroke(pathOf(wider, shapes))
    }
    ctx.restore()
  }

  // The window's edge, with an arrow towards each lit spot that is beyond it.
  paintEdge(ctx) {
    const { camera, spots } = this.board
    const [left, top, width, height] = camera.window
    ctx.strokeStyle = `${this.look.text}40`
    ctx.lineWidth = 1
    ctx.strokeRect(left, top, width, height)
    for (const spot of spots.filter((each) => each.onMap && each.lit)) {
      const [x, y] = camera.toStage(spot.at)
      if (camera.covers([x, y])) continue
      const at = [clamp(x, left + 9, left + width - 9), clamp(y, top + 9, top + height - 9)]
      const angle = Math.atan2(y - at[1], x - at[0])
      this.paintStamp(ctx, ["arrow", ...at, 15, 15, angle, this.look.lit, this.look.ink, 1], 0)
    }
  }
}

function onItsWay([x, y, turn, dx, dy], left) {
  const shifted = new DOMMatrix().translate(x + dx * left, y + dy * left)
  return shifted.rotate((turn * left * 180) / Math.PI).translate(-x, -y)
}
