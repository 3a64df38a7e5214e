import base from "../../playwright.config.js";

export default {
  ...base,
  testDir: ".",
  reporter: "dot",
  webServer: { ...base.webServer, cwd: "../.." },
};
