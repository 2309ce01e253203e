// Keeps the page's own words, and its `lang`, in the language that the app speaks on this device.
// Written so that even a browser which is too old for the rest can run it, and say so.
var language = (function (known) {
  // The guests' pages keep their choice in this cookie, and a device has one choice. The pocket edition has no such pages.
  var COOKIE = "{{ cookie }}";
  var spoken, choice = shared() || stored() || "";

  function shared() {
    var found = COOKIE && new RegExp("(?:^|; )" + COOKIE + "=([^;]*)").exec(document.cookie);
    return found && found[1];
  }

  function stored() {
    try {
      return JSON.parse(JSON.parse(localStorage.getItem("flutter.companion"))).language;
    } catch (error) {
      return ""; // A browser may forbid storage, or hold something else under the name that device.js uses.
    }
  }

  // As `best_language` in engine/language.py.
  function best() {
    var wanted = [String(choice)].concat(navigator.languages || []);
    for (var place = 0; place < wanted.length; place++) {
      for (var tag = wanted[place].toLowerCase(); tag; tag = tag.replace(/-?[^-]*$/, "")) {
        if (known.hasOwnProperty(tag)) return known[tag];
      }
    }
    return "en";
  }

  var loaded = { en: {} };
  var address = function () { return "translations/" + spoken + ".js"; };
  document.documentElement.lang = spoken = best();
  // Written into the page, so that it has loaded before any other script runs.
  if (!loaded[spoken]) document.write('<script src="' + address() + '"><\/script>');

  function speak() {
    translations = loaded[spoken] || translations;
    dispatchEvent(new Event("translated"));
  }

  return {
    /** Each file in translations/ calls this. */
    learn: function (tag, words) {
      loaded[tag] = words;
      speak();
    },
    chosen: function () { return choice; },
    choose: function (tag) {
      if (tag === choice) return;
      choice = tag;
      if (COOKIE) document.cookie = COOKIE + "=" + tag + "; path=/; samesite=lax; max-age=" + (tag ? 400 * 86400 : 0);
      document.documentElement.lang = spoken = best();
      if (loaded[spoken]) return speak();
      var script = document.createElement("script");
      script.src = address();
      document.head.appendChild(script);
    }
  };
})({{ languages }});
