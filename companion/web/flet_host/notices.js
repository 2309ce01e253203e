// Shows the logo until the app has drawn, and a notice whenever the app cannot be reached.
// Written so that even a browser which is too old for the rest can run it, and say so.
var companion = {
  version: "{{ version }}",
  tell: function (words) {
    var notice = document.getElementById("trouble");
    if (notice && !words) notice.parentNode.removeChild(notice);
    if (!words) return;
    if (!notice) {
      notice = document.createElement("div");
      notice.id = "trouble";
      notice.innerHTML = '<p role="alert"></p>';
      // Beside the body, which is blurred while it holds a secret that the app cannot take away.
      document.documentElement.appendChild(notice);
    }
    if (notice.firstChild.textContent !== words) notice.firstChild.textContent = words;
  },
  opened: function () {
    companion.isOpen = true;
    requestAnimationFrame(function () {
      var logo = document.getElementById("opening");
      if (logo) logo.parentNode.removeChild(logo);
    });
  },
  cannotStart: function () {
    if (companion.isOpen) return;
    companion.tell(message("Companion cannot start in this browser. It may be too old, or the page did not arrive whole." +
      " Reload the page, or use a recent Chrome, Firefox or Safari. Players can still join from older browsers."));
  }
};
// No new tap could be answered. A finger that is already down still has to be heard to lift.
addEventListener("pointerdown", function (event) {
  if (document.getElementById("trouble")) event.stopPropagation();
}, true);
addEventListener("error", companion.cannotStart);
addEventListener("unhandledrejection", companion.cannotStart);
addEventListener("DOMContentLoaded", function () {
  // Flet would take the logo away at its first frame, which is blank. Under another name it stays until ours.
  document.getElementById("loading").id = "opening";
  if (!companion.isReady || !window.WebAssembly) companion.cannotStart();
});
