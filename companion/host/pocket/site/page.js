// Runs inside index.html before all else: it puts the page into its viewer's language, and says if the rest cannot start.
// Written so that even a browser which is too old for the rest can run it, and say so.
var pocket = { version: "{{ version }}", flutter: {{ flutter }} };

// As `best_language` in engine/language.py. It is undefined for English, which needs no file.
pocket.language = (function (known) {
  var wanted = navigator.languages || [];
  for (var place = 0; place < wanted.length; place++) {
    var tag = wanted[place].toLowerCase(), found = known[tag] || known[tag.split("-")[0]];
    if (found) return found === "en" ? undefined : found;
  }
})({{ languages }});
if (pocket.language) {
  document.documentElement.lang = pocket.language;
  // Written into the page, so that it has loaded before any other script runs.
  document.write('<script src="translations/' + pocket.language + '.js"><\/script>');
}

function label(id, text) {
  document.getElementById(id).textContent = text;
}

addEventListener("DOMContentLoaded", function () {
  document.getElementById("progress").setAttribute("aria-label", message("Download"));
  label("again", message("Try again"));
  label("ready", message("Your file is ready"));
  label("share", message("Share it"));
  label("save", message("Save it on this device"));
  label("cancel", message("Cancel"));
});

addEventListener("load", function () {
  if (pocket.started) return;
  label("title", message("Companion cannot start"));
  label("status", message("This browser is too old, or the page did not arrive whole. Try again, or use a recent Chrome or Safari."));
  document.getElementById("again").hidden = false;
});
