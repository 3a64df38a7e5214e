// Starts the WebAssembly worker named in this script's address, and holds its mail until it is up.
const name = new URLSearchParams(location.search).get("name");

async function start(pageModule) {
  if (name !== "topk-worker") return (await import(`./${name}.js`)).default();
  const page = await import("./page.js");
  await page.default({ module_or_path: pageModule });
  await page.serve_topk();
}

// The first message is the page's compiled module.
self.onmessage = ({ data: pageModule }) => {
  const early = [];
  self.onmessage = (event) => early.push(event);
  start(pageModule)
    .then(() => {
      for (const event of early) self.onmessage(event);
    })
    .catch(reportError);
};
