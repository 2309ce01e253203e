// The TV's sounds: the app's own recordings, and a few that are made here from notes.
const RECORDED = ["coin", "spinner", "die", "out", "win"];
// Each note is [start, pitch, the pitch that it slides to, seconds, loudness, wave].
const TUNES = {
  arrival: [[0, 523, 523, 0.25, 0.2], [0.09, 784, 784, 0.45, 0.2]],
  news: [[0, 440, 440, 0.3, 0.12, "triangle"], [0.08, 587, 587, 0.4, 0.12, "triangle"]],
  strike: [[0, 1800, 200, 0.14, 0.12, "sawtooth"], [0.12, 150, 45, 0.45, 0.6], [0.12, 220, 60, 0.15, 0.2, "square"]],
  block: [[0, 880, 870, 0.6, 0.18], [0, 1397, 1390, 0.4, 0.12], [0, 2217, 2200, 0.25, 0.08], [0, 180, 120, 0.12, 0.3]],
  nightfall: [392, 311, 262, 196].map((pitch, place) => [place * 0.5, pitch, pitch, 1.8, 0.2, "triangle"]),
  murder: [[0, 110, 40, 1.2, 0.6], [0, 147, 139, 1.8, 0.1, "sawtooth"], [0, 208, 196, 1.8, 0.08, "sawtooth"], [0, 1245, 1175, 0.9, 0.07]],
  dawn: [262, 330, 392, 523].map((pitch, place) => [place * 0.22, pitch, pitch, 1.2, 0.16]),
  vote: [0, 0.22, 0.44].map((start) => [start, 190, 70, 0.18, 0.6, "triangle"]),
  unmask: [[0, 98, 196, 0.6, 0.2, "sawtooth"], ...[294, 370, 440, 587].map((pitch) => [0.6, pitch, pitch, 1.5, 0.12, "triangle"])],
  revival: [[0, 131, 523, 0.9, 0.16, "triangle"], ...[523, 659, 784, 1047].map((pitch, place) => [0.5 + place * 0.1, pitch, pitch, 1, 0.14])],
};
const Speaker = window.AudioContext || window.webkitAudioContext;
const recordings = {};
let speaker = null;

const canSound = () => speaker !== null && speaker.state === "running";

// Most browsers keep it silent until the page has been tapped or a key has been pressed.
function wakeSpeaker(onChange) {
  if (!Speaker) return;
  if (!speaker) {
    speaker = new Speaker();
    speaker.onstatechange = onChange;
    for (const name of RECORDED) {
      fetch(`/phone/sounds/${name}.wav`)
        .then((response) => response.arrayBuffer())
        .then((bytes) => speaker.decodeAudioData(bytes, (recording) => (recordings[name] = recording)))
        .catch(() => {});
    }
    onChange();
  }
  speaker.resume();
}

function sound(name, delay = 0) {
  // One that cannot be played now would be played at the next tap.
  if (!canSound()) return;
  const now = speaker.currentTime + delay;
  if (recordings[name]) {
    const source = speaker.createBufferSource();
    source.buffer = recordings[name];
    source.connect(speaker.destination);
    source.start(now);
  }
  for (const [after, pitch, lastPitch, seconds, loudness, wave] of TUNES[name] || []) {
    const note = speaker.createOscillator(), volume = speaker.createGain(), start = now + after;
    note.type = wave || "sine";
    note.frequency.setValueAtTime(pitch, start);
    note.frequency.exponentialRampToValueAtTime(lastPitch, start + seconds);
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    note.connect(volume);
    volume.connect(speaker.destination);
    note.start(start);
    note.stop(start + seconds);
  }
}
