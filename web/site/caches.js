/**
 * One origin may hold several copies of the site, and other programs, so a cache's name starts with
 * the address of its site.
 * @param {string | URL} root
 * @param {string} version
 */
export const cacheName = (root, version) => `${root} ${version}`;
