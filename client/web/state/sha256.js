// SHA-256 as FIPS 180-4 defines it. A page on plain http has no `crypto.subtle`.

const CANDIDATES = Array.from({ length: 310 }, (_, index) => index + 2);
/** The first 64, which end at 311. */
const PRIMES = CANDIDATES.filter((n) => CANDIDATES.every((factor) => factor >= n || n % factor));

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** The digest of the UTF-8 text, in lower-case hex. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let state = INITIAL;
  const words = new Uint32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      words[i] = i < 16 ? message.getUint32(block + i * 4) : expand(words, i);
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority =
        (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const mix = h + choice + ROUND_CONSTANTS[i] + words[i];
      [a, b, c, d, e, f, g, h] = [(mix + majority) | 0, a, b, c, (d + mix) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) >>> 0);
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** @param {Uint32Array} words @param {number} i */
function expand(words, i) {
  const [far, near] = [words[i - 15], words[i - 2]];
  const low = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
  const high = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
  return words[i - 16] + low + words[i - 7] + high;
}
