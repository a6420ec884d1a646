// Asks worker.js for anything that may take long, so that the page never waits.

/** One worker. A new request ends the one before, whose promise then never settles. */
export class Solver {
  /** @type {Worker | undefined} */
  worker;
  isBusy = false;

  stop() {
    if (this.isBusy) this.release();
  }

  release() {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.isBusy = false;
  }

  /**
   * @param {object} request
   * @param {(part: any) => void} [onPart]
   * @returns {Promise<any>}
   */
  ask(request, onPart) {
    this.stop();
    const worker = this.worker ??= new Worker("worker.js", { type: "module" });
    this.isBusy = true;
    worker.postMessage(request);
    return new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("the solver could not be loaded"));
      worker.onmessage = ({ data }) => {
        if (data.part) return onPart?.(data.part);
        this.isBusy = "error" in data; // After an error the worker may be unsound, so the next request replaces it.
        return this.isBusy ? reject(new Error(data.error)) : resolve(data.result);
      };
    });
  }
}
