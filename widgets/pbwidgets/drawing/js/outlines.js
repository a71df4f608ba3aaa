// The geometry of a scene's stamps and spots: see scene.py for their fields.

// A stamp's outline: one or more rings of corners. A rounded box counts as a plain one.
function ringsOf([shape, x, y, width, height, angle], shapes) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return shapes[shape].map((ring) =>
    ring.map(([u, v]) => [
      x + u * width * cos - v * height * sin,
      y + u * width * sin + v * height * cos,
    ]),
  )
}

// A stamp that a message leaves alone is the same array as before, and keeps its path.
const paths = new WeakMap()

function pathOf(stamp, shapes) {
  if (!paths.has(stamp)) {
    const [, x, y, width, height, angle, , , , radius] = stamp
    const path = new Path2D()
    if (radius) {
      const box = new Path2D()
      box.roundRect(-width / 2, -height / 2, width, height, radius)
      path.addPath(box, new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI))
    } else {
      for (const ring of ringsOf(stamp, shapes)) {
        ring.forEach(([x, y], i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)))
        path.closePath()
      }
    }
    paths.set(stamp, path)
  }
  return paths.get(stamp)
}

function encloses(ring, [x, y]) {
  let inside = false
  ring.forEach(([x0, y0], i) => {
    const [x1, y1] = ring[(i + 1) % ring.length]
    if (y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)) inside = !inside
  })
  return inside
}

function readSpot([area, tip, caption, preview, shift, lit, name, title, onMap], shapes) {
  const rings = ringsOf(area, shapes)
  const mean = (axis) => rings[0].reduce((sum, at) => sum + at[axis], 0) / rings[0].length
  return { area, rings, at: [mean(0), mean(1)], tip, caption, preview, shift, lit, name, title, onMap }
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most)
