import base from "../../playwright.config.js";

export default {
  ...base,
  testDir: ".",
  reporter: "null",
  webServer: { ...base.webServer, cwd: "../.." },
};
