// The keyboard's place on a board. Left and right reach every spot in turn, in reading order.
// Up and down go to the nearest one that way.

const ROW = 10 // Spots within this height of each other are read as one row.

class Cursor {
  spot = null
  last = null // Where it was, so that it can take up again near there.

  constructor(board) {
    this.board = board
  }

  // The lit spots. With `all`, or if none is lit, whatever can be clicked or explained.
  choices(all) {
    const spots = this.board.spots.filter((spot) => spot.name || spot.tip || spot.caption)
    const lit = spots.filter((spot) => spot.lit)
    const byName = new Map((all || !lit.length ? spots : lit).map((spot) => [spot.name || spot, spot]))
    return [...byName.values()].sort((a, b) => this.rank(a) - this.rank(b))
  }

  // A map is read as a whole, in its own coordinates, so that panning cannot change the order.
  rank({ at: [x, y], onMap }) {
    return (onMap ? 0 : 1e9) + Math.round(y / ROW) * 1e4 + x
  }

  step(key, all) {
    const choices = this.choices(all)
    if (!choices.length) return
    if (!this.spot) return this.goTo(this.nearest(choices))
    if (key === "ArrowUp" || key === "ArrowDown") {
      const [, y] = this.board.stagePoint(this.spot)
      const way = key === "ArrowUp" ? -1 : 1
      const beyond = choices.filter((spot) => (this.board.stagePoint(spot)[1] - y) * way > ROW / 2)
      return this.goTo(this.nearest(beyond, 2) ?? this.spot)
    }
    const round = choices.includes(this.spot) ? choices : [...choices, this.spot]
    round.sort((a, b) => this.rank(a) - this.rank(b))
    const next = round.indexOf(this.spot) + (key === "ArrowLeft" ? -1 : 1)
    this.goTo(round.at(next % round.length))
  }

  nearest(spots, sideways = 1) {
    if (!this.last) return spots[0]
    const distance = (spot) => {
      const [x, y] = this.board.stagePoint(spot)
      return Math.hypot((x - this.last[0]) * sideways, y - this.last[1])
    }
    return spots.toSorted((a, b) => distance(a) - distance(b))[0]
  }

  goTo(spot) {
    this.spot = spot ?? null
    if (!spot) return
    this.board.camera.reveal([spot])
    this.last = this.board.stagePoint(spot)
  }

  // On a new scene it stays put, unless its spot has gone or gone out.
  renew() {
    if (!this.spot) return
    const { name, lit, at } = this.spot
    const same = this.board.spots.findLast((spot) => spot.name === name && (name || `${spot.at}` === `${at}`))
    this.goTo(same && (same.lit || !lit) ? same : this.nearest(this.choices(false)))
  }
}
