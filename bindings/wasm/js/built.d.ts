/** `worker.js` with all that it imports. `modules.js` fills it in. */
declare const WORKER_SCRIPT: string;
