/**
 * `status` is 0 when the server could not be reached. The rest is the server's refusal.
 * @typedef {{status: number, code?: string, message?: string, key?: string | null, args?: Record<string, string | number>}} Failure
 */
/** No field is set while it loads. `at` is when it came. @template T @typedef {{data?: T, failure?: Failure, at?: number}} Answer */

/**
 * @param {string} path one that ends in `.csv` answers with a `Blob`
 * @param {string} token @param {string | null} password @returns {Promise<Answer<any>>}
 */
export async function get(path, token, password) {
  const headers = new Headers({ "Throwdown-Token": token });
  if (password) headers.set("Authorization", `Bearer ${encodeURIComponent(password)}`);
  try {
    const response = await fetch(`api/${path}`, { headers, cache: "no-store" });
    const data = await (response.ok && path.endsWith(".csv") ? response.blob() : response.json());
    return response.ok
      ? { data, at: performance.now() }
      : { failure: { ...data, status: response.status } };
  } catch {
    return { failure: { status: 0 } };
  }
}
