// Voilà's page calls these, to work a spinner that ours does not have.
window.voila_process = window.voila_finish = window.voila_heartbeat = window.display_cells = () => {}

// anywidget gives a widget two seconds to start, which is too few for an old tablet.
const timeout = AbortSignal.timeout.bind(AbortSignal)
AbortSignal.timeout = (ms) => timeout(Math.max(ms, 60000))

const PULSE_MS = 2000
const ENDINGS = {
  displaced: "This page has been opened somewhere else.",
  flooded: "This page sent too many messages, and was stopped. Nothing is lost.",
}
const PAUSES = {
  alive: "",
  removed: "The teacher has taken you out of the class.",
  unknown: "The class cannot be reached. Nothing is lost: this page will carry on when it can.",
}

function tell(words, mayReload = false) {
  const outage = document.getElementById("outage")
  outage.hidden = !words
  outage.querySelector("p").textContent = words
  outage.querySelector("button").hidden = !mayReload
  document.getElementById("rendered_cells").inert = Boolean(words)
}

// A kernel holds nothing that is not written down, so a reload mends any loss.
async function takePulse(kernel) {
  let state = "unknown"
  try {
    state = await (await fetch(`/pulse/${kernel}`, { signal: timeout(15000) })).text()
  } catch {}
  if (state === "lost") return location.reload()
  if (state in ENDINGS) return tell(ENDINGS[state], true)
  tell(PAUSES[state] ?? PAUSES.unknown)
  setTimeout(takePulse, PULSE_MS, kernel)
}

addEventListener("DOMContentLoaded", () => {
  const settings = document.getElementById("jupyter-config-data")?.textContent
  // A page that was cut short names no kernel.
  const kernel = settings ? JSON.parse(settings).kernelId : "0".repeat(36)
  setTimeout(takePulse, PULSE_MS, kernel)
})
