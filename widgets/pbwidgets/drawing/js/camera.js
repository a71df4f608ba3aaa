// Which part of a scene's map is in its window: see Map in scene.py.

const CLOSEST = 4
const MARGIN = 24 // Kept between the window's edge and a place that is brought into view.

class Camera {
  map = null
  zoom = 1
  centre = [0, 0] // The point of the map that is in the middle of the window.
  chosen = false // Whether a person has zoomed. If not, the zoom follows the map as it grows.

  setMap(map) {
    const first = !this.map
    this.map = map ?? null
    if (!map) return
    ;[this.window, this.extent, this.layers, this.largest] = map
    if (first) this.centre = middleOf(this.extent)
    this.settle(this.chosen ? this.zoom : this.usual)
  }

  get whole() {
    return Math.min(this.window[2] / this.extent[2], this.window[3] / this.extent[3], this.largest)
  }

  get usual() {
    return Math.max(this.whole, 1)
  }

  get showsAll() {
    return this.zoom < this.whole + 0.001
  }

  covers([x, y], margin = 0) {
    if (!this.map) return false
    const [left, top, width, height] = this.window
    const within = (at, from, length) => from + margin <= at && at <= from + length - margin
    return within(x, left, width) && within(y, top, height)
  }

  toStage(point) {
    return middleOf(this.window).map((middle, i) => middle + (point[i] - this.centre[i]) * this.zoom)
  }

  toMap(point) {
    return middleOf(this.window).map((middle, i) => this.centre[i] + (point[i] - middle) / this.zoom)
  }

  // The map stays over its window, or in the middle of it.
  settle(zoom = this.zoom) {
    this.zoom = clamp(zoom, this.whole, CLOSEST)
    this.centre = middleOf(this.extent).map((middle, i) => {
      const slack = Math.max(0, this.extent[i + 2] - this.window[i + 2] / this.zoom) / 2
      return clamp(this.centre[i], middle - slack, middle + slack)
    })
  }

  // What is under `about` stays there.
  zoomTo(zoom, about = middleOf(this.window)) {
    const held = this.toMap(about)
    this.zoom = clamp(zoom, this.whole, CLOSEST)
    this.chosen = Math.abs(this.zoom - this.usual) > 0.001
    this.pan(this.toStage(held).map((at, i) => about[i] - at))
  }

  pan(by) {
    this.centre = this.centre.map((at, i) => at - by[i] / this.zoom)
    this.settle()
  }

  // Pan no further than it takes to show these spots, or as many of them as there is room for.
  reveal(spots) {
    for (const { area } of spots.filter((spot) => spot.onMap).reverse()) {
      const at = this.toStage([area[1], area[2]])
      const step = (i) => {
        const reach = (Math.abs(area[i + 3]) * this.zoom) / 2 + MARGIN
        const room = Math.max(0, this.window[i + 2] / 2 - reach)
        const middle = middleOf(this.window)[i]
        return clamp(at[i], middle - room, middle + room) - at[i]
      }
      this.pan([step(0), step(1)])
    }
  }

  apply(ctx) {
    ctx.beginPath()
    ctx.rect(...this.window)
    ctx.clip()
    ctx.translate(...this.toStage([0, 0]))
    ctx.scale(this.zoom, this.zoom)
  }
}

const middleOf = ([left, top, width, height]) => [left + width / 2, top + height / 2]
