// The browser's half of Log. A row that stays is left alone, so that a screen reader reads out
// only what is new, and an open line stays open.

function make(html) {
  const holder = document.createElement("template")
  holder.innerHTML = html
  holder.content.querySelector("summary")?.setAttribute("tabindex", -1)
  return holder.content.firstChild
}

function render({ model, el }) {
  let pointed = ""
  Object.assign(el, { role: "log", tabIndex: 0 })
  el.ariaLabel = "What has happened. The arrow keys go between lines, and Enter shows a line's rule."

  function show({ rows = [] }) {
    const kept = new Set(rows)
    for (const row of [...el.children]) if (!kept.has(row)) row.remove()
    rows.forEach((row, index) => el.children[index] === row || el.insertBefore(row, el.children[index]))
    requestAnimationFrame(scroll)
  }

  function scroll() {
    el.scrollTop = el.scrollHeight
  }

  function point(target) {
    const line = target?.closest("[data-line]")?.dataset.line ?? ""
    if (line !== pointed) model.send({ line: (pointed = line) })
  }

  el.onpointermove = el.onpointerdown = (event) => point(event.target)
  el.onpointerleave = (event) => event.pointerType === "touch" || point(null)
  el.addEventListener("focusin", (event) => point(event.target))
  el.addEventListener("focusout", () => point(null))
  el.onkeydown = (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key]
    if (!way) return
    const lines = [...el.querySelectorAll("summary")]
    const first = el.querySelector(".pb-since ~ details summary") ?? lines.at(-1)
    ;(event.target === el ? first : lines[lines.indexOf(event.target) + way])?.focus()
    event.preventDefault()
  }
  const resizes = new ResizeObserver(scroll)
  resizes.observe(el)
  const stop = follow(model, show, { make })
  return () => {
    stop()
    resizes.disconnect()
  }
}

export default { render }
