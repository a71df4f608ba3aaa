// Words over a board: a spot's tip, a remark by the pointer, and what a screen reader is told.

function part(parent, className, tag = "div") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }))
}

class Bubbles {
  constructor(el) {
    this.el = el
    this.tip = part(el, "pb-tip")
    this.remarks = part(el, "pb-remarks")
    this.voice = part(el, "pb-unseen")
    this.tip.hidden = true
    this.remarks.ariaHidden = true // The log beside the board says the same.
    this.remarks.onanimationend = (event) => event.target.remove()
    this.voice.ariaLive = "polite"
  }

  // `at` is in pixels from the board's corner.
  showTip(text, at) {
    this.tip.hidden = !text
    if (!text) return
    if (this.tip.textContent !== text) this.tip.textContent = text
    const [x, y] = at
    const [width, height] = [this.tip.offsetWidth, this.tip.offsetHeight]
    this.put(this.tip, x + 18 + width > this.el.clientWidth ? x - 18 - width : x + 18, y - height / 2)
  }

  remark(bubbles, [x, y]) {
    this.remarks.replaceChildren()
    for (const [text, tone] of bubbles) part(this.remarks, `pb-${tone}`).textContent = text
    const [width, height] = [this.remarks.offsetWidth, this.remarks.offsetHeight]
    this.put(this.remarks, x - width / 2, y - height < 30 ? y + 26 : y - height - 22)
  }

  // A spot's title, caption and tip often say the same thing.
  describe(spot) {
    const parts = [spot.title, spot.caption, ...spot.tip.split("\n")].map((part) => part.trim().replace(/\.$/, ""))
    const within = (part, other) => other.toLowerCase().includes(part.toLowerCase())
    const kept = [...new Set(parts)].filter((part, _, all) => part && !all.some((other) => other.length > part.length && within(part, other)))
    this.say([...(kept.length ? kept : [spot.name]), ...(spot.lit ? ["Lit"] : [])].join(". "))
  }

  say(text) {
    if (this.voice.textContent !== text) this.voice.textContent = text
  }

  put(box, left, top) {
    box.style.left = `${clamp(left, 4, this.el.clientWidth - box.offsetWidth - 4)}px`
    box.style.top = `${clamp(top, 4, this.el.clientHeight - box.offsetHeight - 4)}px`
  }
}
