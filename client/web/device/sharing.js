/** Resolves to whether the text reached the clipboard. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

/** Plain http has no `navigator.clipboard`. @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true, className: "unseen" });
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

export const canShare = () => "share" in navigator;

/** Closing the share sheet rejects, and is no fault. @param {string} text @param {string} url */
export const share = (text, url) => navigator.share({ text, url }).catch(() => {});

/** @param {string} filename @param {unknown} content */
export const saveJson = (filename, content) =>
  saveFile(filename, new Blob([JSON.stringify(content, null, 2)], { type: "application/json" }));

/** @param {string} filename @param {Blob} file */
export function saveFile(filename, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
