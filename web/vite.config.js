import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../python/mousecat/static",
    emptyOutDir: true,
    // The Content-Security-Policy refuses data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
