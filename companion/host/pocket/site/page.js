// Runs inside index.html before all else: it labels the page, and says if the rest cannot start.
// Written so that even a browser which is too old for the rest can run it, and say so.
var pocket = { version: "{{ version }}", flutter: {{ flutter }} };

function label(id, text) {
  document.getElementById(id).textContent = text;
}

function labelAll() {
  if (document.readyState === "loading") return;
  document.getElementById("progress").setAttribute("aria-label", message("Download"));
  label("again", message("Try again"));
  label("ready", message("Your file is ready"));
  label("share", message("Share it"));
  label("save", message("Save it on this device"));
  label("cancel", message("Cancel"));
}

addEventListener("DOMContentLoaded", labelAll);
addEventListener("translated", labelAll);

addEventListener("load", function () {
  if (pocket.started) return;
  label("title", message("Companion cannot start"));
  label("status", message("This browser is too old, or the page did not arrive whole. Try again, or use a recent Chrome or Safari."));
  document.getElementById("again").hidden = false;
});
