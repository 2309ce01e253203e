// What the app asks of the device that shows it: its settings, its sounds and its screen.
// app/devices/browser.py is the other end. Nothing here answers, so nothing in the app waits for it.
window.device = (() => {
  // Where release 0.1.0 kept the settings too: JSON inside a JSON string.
  const STORED_AS = "flutter.companion";
  // Any later, and a sound no longer belongs to what is on the screen.
  const LATE_MS = 1000;
  // Time for the app to take a secret away by itself once the finger has lifted.
  const GRACE_MS = 400;

  // Kept here too, for a browser that stores nothing.
  let settings = null;
  let audio, showsSecret = false, isHeld = false, covering;
  const sounds = new Map();

  function stored() {
    try {
      return JSON.parse(JSON.parse(localStorage.getItem(STORED_AS)));
    } catch {
      return null; // A browser may forbid storage, or hold something else under our name.
    }
  }

  function store(changed) {
    settings = changed;
    language.choose(changed.language || "");
    try {
      localStorage.setItem(STORED_AS, JSON.stringify(JSON.stringify(changed)));
    } catch (error) {
      console.info("The settings last only as long as this page.", error);
    }
  }

  async function play(name) {
    if (!audio) return;
    const askedAt = performance.now();
    if (!sounds.has(name)) {
      const file = fetch(`sounds/${name}.wav`).then((reply) => reply.arrayBuffer());
      sounds.set(name, file.then((bytes) => audio.decodeAudioData(bytes)));
    }
    const buffer = await sounds.get(name).catch(() => void sounds.delete(name));
    if (!buffer || audio.state !== "running" || performance.now() - askedAt > LATE_MS) return;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  }

  /** An iPhone plays only through a context that a tap has started, and stops it again at every interruption. */
  function allowSound() {
    if (!window.AudioContext) return;
    audio = audio || new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }

  /** With the connection down, the app cannot hear that the finger has lifted, so the page hides the secret itself. */
  function guardSecret() {
    const { style } = document.body;
    clearTimeout(covering);
    if (showsSecret && !isHeld) covering = setTimeout(() => (style.filter = "blur(24px)"), GRACE_MS);
    else style.filter = "";
  }

  for (const name of ["pointerup", "touchend", "keydown"]) addEventListener(name, allowSound, true);
  for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      isHeld = name === "pointerdown";
      if (!isHeld) guardSecret();
    }, true);
  }

  return {
    greeting: () => ({
      settings: { ...(settings || stored()), language: language.chosen() },
      languages: navigator.languages,
      still: matchMedia("(prefers-reduced-motion: reduce)").matches,
    }),

    obey(message, isOld = false) {
      if (message.settings) store(message.settings);
      if (message.play && !isOld) play(message.play);
      if ("awake" in message) keepAwake(message.awake);
      if ("secret" in message) {
        showsSecret = message.secret;
        guardSecret();
      }
    },
  };
})();
