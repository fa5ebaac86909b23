// Files in and out of the page.

/** @import { Source } from "api" */

/**
 * A file as the api takes it.
 * @param {Blob} file
 * @returns {Promise<Source>}
 */
export function sourceOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ bytes: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error("The file cannot be read. Is it a folder?"));
    reader.readAsDataURL(file);
  });
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
