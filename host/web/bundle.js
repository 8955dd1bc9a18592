// Writes the page's script and style sheet to the folder given. The worker's script is a string inside the page's.
// The second argument is the size of the player's module.

import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

// Debian 12 has Node 18, which lacks `import.meta.dirname`.
const absWorkingDir = fileURLToPath(new URL(".", import.meta.url));
const options = { bundle: true, minify: true, target: "es2022", absWorkingDir };
const [worker] = buildSync({ ...options, entryPoints: ["worker/main.ts"], write: false }).outputFiles;
buildSync({
  ...options,
  entryPoints: [
    { in: "page/main.ts", out: "page" },
    { in: "page/page.css", out: "page" },
  ],
  define: { WORKER_SCRIPT: JSON.stringify(worker.text), PLAYER_SIZE: process.argv[3].trim() },
  outdir: process.argv[2],
});
