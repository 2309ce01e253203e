// A script's text in its viewer's language, as `message` in engine/messages.py. web/translations.py hands them over.
// Written for old browsers too, since it tells them that they are too old.
var translations = JSON.parse((document.getElementById("translations") || {}).textContent || "{}");

function message(english, parts) {
  return (translations[english] || english).replace(/\{(\w+)\}/g, function (_, name) { return parts[name]; });
}
