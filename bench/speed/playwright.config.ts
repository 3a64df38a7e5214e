import base from "../../playwright.config.js";

export default {
  ...base,
  testDir: ".",
  reporter: "dot",
  // Side by side, the walks would slow each other.
  workers: 1,
  webServer: { ...base.webServer, cwd: "../.." },
};
