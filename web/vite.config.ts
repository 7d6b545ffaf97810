import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let a proxy serve the page under any path.
  base: "./",
  plugins: [react()],
  // The server replaces this in every answer, and names the same nonce in its content-security policy.
  html: { cspNonce: "MILLRACE_NONCE" },
  build: {
    // The first releases with light-dark() and relative colours, on which the themes are built.
    target: ["chrome123", "firefox128", "safari18"],
    // The policy allows no data: addresses for fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
  server: {
    fs: { allow: [".", "../docs"] },
    proxy: { "/nifi-api": process.env.MILLRACE_URL ?? "http://127.0.0.1:8443" },
  },
});
