// Tells a script that it runs on Linux, as it will on the online judge.

// These ask for the platform when they are loaded, and must hear the truth.
for (const name of ["fs", "net", "path", "readline", "tty"]) require(`node:${name}`);
const os = require("node:os");

Object.defineProperty(process, "platform", { value: "linux" });
Object.defineProperty(os, "EOL", { value: "\n" });
Object.assign(os, { platform: () => "linux", type: () => "Linux" });
