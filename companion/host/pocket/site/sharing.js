// Hands a file to the user. A share sheet opens only during a tap, so the page asks with buttons of its own.

const part = (id) => document.getElementById(id);

/** Gives "shared", "saved" or "cancelled". */
export async function offerFile(name, bytes) {
  const shared = { files: [shareable(name, bytes)] };
  if (!navigator.canShare?.(shared)) return save(name, bytes);
  const dialog = part("sharing");
  part("about").textContent = name;
  part("cancel").onclick = () => dialog.close("cancelled");
  part("save").onclick = () => dialog.close(save(name, bytes));
  part("share").onclick = async () => {
    try {
      await navigator.share(shared);
      dialog.close("shared");
    } catch (error) {
      // The first means that they closed the share sheet, and the second that it is already open.
      if (["AbortError", "InvalidStateError"].includes(error.name)) return;
      part("about").textContent = message("This browser cannot share that file. Save it, and send it from your downloads.");
    }
  };
  dialog.returnValue = "cancelled";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Chrome shares only a few kinds of file, and JSON is not one. Companion imports it whatever it is called. */
function shareable(name, bytes) {
  if (name.endsWith(".png")) return new File([bytes], name, { type: "image/png" });
  if (name.endsWith(".csv")) return new File([bytes], name, { type: "text/csv" });
  if (name.endsWith(".json") && navigator.vendor === "Google Inc.") return new File([bytes], `${name}.txt`, { type: "text/plain" });
  return new File([bytes], name, { type: name.endsWith(".json") ? "application/json" : "application/octet-stream" });
}

function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return "saved";
}
