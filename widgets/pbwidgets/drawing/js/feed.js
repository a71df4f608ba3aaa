// The browser's end of a Feed: keeps its lists as the kernel has them.

// `changed` is given the lists, the names of those that changed, and any library that was asked for.
// `make` turns a new item into what its list holds.
function follow(model, changed, { library = false, make = (item) => item } = {}) {
  const me = Math.random()
  let lists = {}
  let serial = null

  function receive(message, buffers) {
    const greeting = message.to === me
    if (greeting) lists = {}
    else if (message.to || serial === null) return
    else if (message.serial !== serial + 1) return greet() // A dropped connection lost some.
    serial = message.serial
    const changes = JSON.parse(new TextDecoder().decode(buffers[0]))
    for (const [name, runs] of Object.entries(changes)) {
      const old = lists[name] ?? []
      lists[name] = runs.flatMap(([start, kept, added]) => [
        ...old.slice(start, start + kept),
        ...added.map(make),
      ])
    }
    changed(lists, Object.keys(changes), buffers[1])
  }

  function greet() {
    serial = null
    model.send({ hello: me, library })
  }

  model.on("msg:custom", receive)
  greet()
  return () => model.off("msg:custom", receive)
}
