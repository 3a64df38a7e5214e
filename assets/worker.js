// Starts the WebAssembly worker named in this script's address, and holds its mail until it is up.
const query = new URLSearchParams(location.search);
const address = (suffix) => `./${query.get("name")}${suffix}?v=${query.get("v")}`;
const early = [];
self.onmessage = (event) => early.push(event);
importScripts(address(".js"));
wasm_bindgen({ module_or_path: address("_bg.wasm") })
  .then(() => {
    for (const event of early) self.onmessage(event);
  })
  .catch(reportError);
