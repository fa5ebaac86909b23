// What build.js fills in.

/** The addresses of the engine's module and of the one that unpacks it, from the site's root. */
declare const MODULES: { engine: string; unpack: string };

/** Every file to keep, and a hash of them all. */
declare const SITE: { version: string; files: string[] };
