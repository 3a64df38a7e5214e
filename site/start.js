import init, { show_page } from "./page.js";

await init();
show_page();
