// What build.js fills in.

/** The address of the engine's module, from the site's root. */
declare const ENGINE_FILE: string;

/** Every file to keep, and a hash of them all. */
declare const SITE: { version: string; files: string[] };
