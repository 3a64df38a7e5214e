// The service worker. It keeps one whole release, so that the site works without a network.
// scripts/assemble-site fills in the next two lines.
const release = "RELEASE_STAMP";
const files = "RELEASE_FILES".split(" ");

/** A lecture hall's network may accept a request and never answer it. */
const PATIENCE_MS = 3000;
// Other copies of the site may share this origin.
const prefix = `quietmote ${registration.scope} `;
const own = prefix + release;

/** A copy, since a redirected response may not answer a navigation. */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server does not have ${file}.`);
  const body = await response.blob();
  return new Response(body, { headers: { "content-type": body.type } });
}

/** If this fails, the release before serves until the browser tries again at the next visit. */
async function install() {
  const copies = await Promise.all(files.map(download));
  const page = await copies[files.indexOf("./")].clone().text();
  if (!page.includes(release)) throw new Error("The server has another release.");
  const cache = await caches.open(own);
  await Promise.all(files.map((file, index) => cache.put(file, copies[index])));
  await skipWaiting();
}

/** The release before stays, since a tab that is still open may yet ask for its files. */
async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== own);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

/** The page comes from the network if it can, so that a new release shows at once. */
async function page(request) {
  const kept = await caches.match("./", { cacheName: own });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((give) => setTimeout(give, PATIENCE_MS, kept));
  const usable = fresh.then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([usable, late]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode !== "navigate") {
    // Every other address names its release, so a match in any cache is the right file.
    event.respondWith(
      caches.match(request, { ignoreSearch: true }).then((kept) => kept ?? fetch(request)),
    );
  } else if ([registration.scope, `${registration.scope}index.html`].includes(address)) {
    event.respondWith(page(request));
  }
});
