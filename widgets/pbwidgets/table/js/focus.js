// Keeps the keyboard's focus somewhere useful, and in view, as controls come and go.

const PLAYING = ".pb-ask-bar, .pb-play, .pb-timeline"
const MOVING_KEYS = /^(Tab|Enter|Arrow)/

const isUsable = (element) => Boolean(element?.offsetParent) && !element.disabled

class Focus {
  held = null // What had the focus last in this table, with what is needed to find its like.
  asking = null // The form or question that is open.

  constructor(table, signal) {
    this.table = table
    const note = ({ target }) => {
      const isOurs = target.closest?.(".pb-table") === table
      this.held = isOurs && { target, inPlay: target.closest(".pb-ask-bar, .pb-play"), page: target.closest(".pb-pages") }
    }
    addEventListener("focusin", note, { signal })
    addEventListener("pointerdown", ({ target }) => table.contains(target) || (this.held = null), { signal })
    // On its way down, since a text box lets no key back up.
    table.addEventListener("keydown", (event) => this.moveWithin(event), { signal, capture: true })
    table.addEventListener("keyup", (event) => MOVING_KEYS.test(event.key) && this.showPlay(), { signal })
  }

  // A form or a question takes the focus, and a control that goes away hands it on.
  tidy() {
    const open = partsOf(this.table, ".pb-form, .pb-ask").find(isUsable) ?? null
    const active = document.activeElement
    const lost = this.held && (active === this.held.target ? !isUsable(active) : active.contains(this.table))
    if (open && open !== this.asking && (lost || this.table.contains(active))) {
      open.querySelector(open.matches(".pb-ask") ? ".pb-cancel" : "input, select")?.focus({ preventScroll: true })
    } else if (lost) {
      this.heir()?.focus({ preventScroll: true })
    }
    this.asking = open
  }

  heir() {
    const { target, inPlay, page } = this.held
    // A button that has run out, such as Undo, hands on to its row: one more Enter must do nothing.
    if (target.disabled && target.offsetParent) return resting(target.parentElement)
    const fields = partsOf(this.table, "input, select").filter((field) => field.ariaLabel === target.ariaLabel)
    // The prompt's buttons are used again for other moves, so none of them is the same as before.
    const same = inPlay ? null : [target, ...fields].find(isUsable)
    const board = [...this.table.querySelectorAll(".pb-board")].find(isUsable)
    return same ?? (page ? resting(page) : (board ?? resting(this.table)))
  }

  // The browser shows only what has the focus, and a move needs the prompt and the whole board.
  showPlay() {
    if (document.activeElement.closest(PLAYING)?.closest(".pb-table") !== this.table) return
    for (const part of partsOf(this.table, PLAYING).reverse()) part.scrollIntoView({ block: "nearest" })
  }

  moveWithin(event) {
    const form = partsOf(this.table, ".pb-form, .pb-ask").find((each) => each.contains(event.target))
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key]
    if (form && event.key === "Escape") {
      form.querySelector(".pb-cancel").click()
      event.stopPropagation()
    } else if (form && event.key === "Enter" && event.target.matches("[type=number]") && !event.repeat) {
      setTimeout(() => form.querySelector(".mod-primary").click()) // Once the number has been sent.
    } else if (way && form?.querySelector(".pb-moves")) {
      const stops = [...form.querySelectorAll("input, [data-pick]")]
      stops[stops.indexOf(event.target) + way]?.focus()
      event.preventDefault()
    }
  }
}

function resting(box) {
  box.tabIndex = -1
  return box
}
