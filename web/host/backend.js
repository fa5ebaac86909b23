// In the static site, `web/build` puts the browser's workers in the server's place.
export { backend } from "./server.js";
