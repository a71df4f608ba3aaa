// Runs inside Bokeh, in the browser: turns a scene (see scene.py) into glyph data, glides what
// moves, scales lettering with the board, and previews the hovered spot without the kernel.

const GLIDE_MS = 450

function paint({ plot, wire, polygons, labels, tips, shapes, caption }, cause) {
  const memory = (wire.painted ??= { sent: [], layers: [], spots: [], previews: {} })
  memory.shapes ??= JSON.parse(shapes)
  const layerCount = polygons.length - 1 // The last pair of sources is the preview's.
  const scale = (memory.scale ??= 1)

  function outline([shape, x, y, width, height, angle, , , , radius]) {
    const parts = radius ? [rounded(width, height, radius)] : memory.shapes[shape]
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    return parts.map((part) =>
      part.map(([u, v]) => [
        x + u * width * cos - v * height * sin,
        y + u * width * sin + v * height * cos,
      ]),
    )
  }

  function rounded(width, height, radius) {
    const r = Math.min(radius, width / 2, height / 2)
    const corners = [[1, 1], [-1, 1], [-1, -1], [1, -1]]
    return corners.flatMap(([sx, sy], quarter) =>
      [0, 1, 2, 3, 4].map((step) => {
        const angle = ((quarter + step / 4) * Math.PI) / 2
        return [
          (sx * (width / 2 - r) + r * Math.cos(angle)) / width,
          (sy * (height / 2 - r) + r * Math.sin(angle)) / height,
        ]
      }),
    )
  }

  // `left` is the share of its motion that a point has still to travel.
  function moved([x, y], motion, left) {
    if (!motion || !left) return [x, y]
    const [px, py, turn, dx, dy] = motion
    const [cos, sin] = [Math.cos(turn * left), Math.sin(turn * left)]
    return [
      px + (x - px) * cos - (y - py) * sin + dx * left,
      py + (x - px) * sin + (y - py) * cos + dy * left,
    ]
  }

  // NaN parts one piece of an outline from the next.
  const joined = (parts, axis) =>
    parts.flatMap((part, i) => [...(i ? [NaN] : []), ...part.map((point) => point[axis])])

  function draw(index, [stamps, words], left = 0, shift = null) {
    const place = (point, motion) => moved(point, shift ?? motion, shift ? 1 : left)
    const outlines = stamps.map((s) => outline(s).map((part) => part.map((p) => place(p, s[10]))))
    polygons[index].data = {
      xs: outlines.map((parts) => joined(parts, 0)),
      ys: outlines.map((parts) => joined(parts, 1)),
      fill: stamps.map((s) => s[6]),
      line: stamps.map((s) => s[7]),
      stroke: stamps.map((s) => s[8] * memory.scale),
    }
    const at = words.map((w) => (w.fixed ? [w[1], w[2]] : place([w[1], w[2]], w[7])))
    labels[index].data = {
      text: words.map((w) => w[0]),
      x: at.map((point) => point[0]),
      y: at.map((point) => point[1]),
      size: words.map((w) => `${(w[3] * memory.scale).toFixed(2)}px`),
      colour: words.map((w) => w[4]),
      align: words.map((w) => w[5]),
      style: words.map((w) => (w[6] ? "bold" : "normal")),
    }
  }

  function glide(index) {
    const layer = memory.layers[index]
    const began = performance.now()
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches
    const moves = !still && layer[0].some((stamp) => stamp[10])
    function frame() {
      if (memory.layers[index] !== layer) return
      const t = moves ? Math.min(1, (performance.now() - began) / GLIDE_MS) : 1
      draw(index, layer, (1 + Math.cos(Math.PI * t)) / 2)
      if (t < 1) requestAnimationFrame(frame)
    }
    frame()
  }

  function contains(corners, [x, y]) {
    let inside = false
    corners.forEach(([x0, y0], i) => {
      const [x1, y1] = corners[(i + 1) % corners.length]
      if (y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)) inside = !inside
    })
    return inside
  }

  function hover(force) {
    const at = memory.pointer
    const spot = at && memory.spots.findLast((s) => s.parts.some((part) => contains(part, at)))
    if (spot === memory.hovered && !force) return
    memory.hovered = spot
    const [stamps, words] = memory.previews[spot?.preview] ?? [[], []]
    const line = Object.assign([spot?.caption ?? "", ...caption], { fixed: true })
    draw(layerCount, [stamps, [...words, line]], 0, [0, 0, 0, ...(spot?.shift ?? [0, 0])])
  }

  function readSpots(json) {
    const [spots, previews] = JSON.parse(json)
    memory.previews = previews
    memory.spots = spots.map(([area, tip, caption, preview, shift, lit, name]) => {
      return { x: area[1], y: area[2], parts: outline(area), tip, caption, preview, shift, lit, name }
    })
    const told = memory.spots.filter((spot) => spot.tip).reverse()
    tips.data = {
      xs: told.map((spot) => joined(spot.parts, 0)),
      ys: told.map((spot) => joined(spot.parts, 1)),
      tip: told.map((spot) => spot.tip),
    }
  }

  function drawnWidth() {
    try {
      return plot.inner_width
    } catch {
      return 0 // Bokeh throws until the plot has been laid out.
    }
  }

  if (cause.event_name === "mousemove" || cause.event_name === "mouseleave") {
    memory.pointer = cause.event_name === "mousemove" ? [cause.x, cause.y] : null
    return hover(false)
  }
  memory.scale = drawnWidth() / plot.x_range.end || scale
  wire.data.drawing.forEach((json, index) => {
    const changed = json !== memory.sent[index]
    memory.sent[index] = json
    if (index === layerCount) {
      if (changed) readSpots(json)
    } else if (changed) {
      memory.layers[index] = JSON.parse(json)
      glide(index)
    } else if (memory.scale !== scale) {
      draw(index, memory.layers[index])
    }
  })
  hover(true)
}
