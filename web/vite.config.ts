import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built page be served from any directory.
  base: "./",
  resolve: {
    alias: {
      "sudoku-check/formats": `${import.meta.dirname}/../js/dist/formats.js`,
      "sudoku-check": `${import.meta.dirname}/../js/dist/index.js`,
    },
  },
  // The package has top-level await, which only modules allow.
  worker: { format: "es" },
  build: { modulePreload: false },
});
