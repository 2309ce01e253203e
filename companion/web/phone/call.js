// Calls the player to their phone. It is the same for every question, so a neighbour learns nothing from it.
const CHIME_HZ = [659, 988], BUZZ_MS = [120, 80, 120];
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
let speaker;

// A browser lets a page make a sound only once it has been tapped.
addEventListener("click", () => {
  if (!isOn.sound || !window.AudioContext) return;
  speaker ??= new AudioContext();
  speaker.resume();
});

function buzz() {
  if (isOn.vibration) navigator.vibrate?.(BUZZ_MS);
}

function call() {
  buzz();
  if (!isStill()) one(".seat").animate({ opacity: [0.6, 0] }, { duration: 700, pseudoElement: "::after" });
  // A note that cannot be played now would be played at the next tap.
  if (!isOn.sound || speaker?.state !== "running") return;
  CHIME_HZ.forEach((frequency, place) => {
    const note = new OscillatorNode(speaker, { frequency }), volume = new GainNode(speaker, { gain: 0.2 });
    const start = speaker.currentTime + place * 0.12;
    volume.gain.setTargetAtTime(0, start, 0.12);
    note.connect(volume).connect(speaker.destination);
    note.start(start);
    note.stop(start + 0.8);
  });
}
