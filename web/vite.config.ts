import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built page be served from any directory.
  base: "./",
  resolve: { alias: { "sudoku-check": `${import.meta.dirname}/../js/src/index.ts` } },
  // Only a worker that is a module can fetch its readers as it needs them.
  worker: { format: "es" },
  build: { modulePreload: false, chunkSizeWarningLimit: 2000 },
});
