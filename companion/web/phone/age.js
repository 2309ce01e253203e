// In the JavaScript of twenty years ago, so that it runs where the rest cannot even be read.
// Every browser that has these two has all else that the pages use: Safari 15.4, Chrome 98 and Firefox 98.
if (!window.structuredClone || !window.HTMLDialogElement) {
  document.body.className = "too-old";
  document.getElementById("too-old").removeAttribute("hidden");
}
