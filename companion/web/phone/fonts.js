// The app's own type weighs more than the whole page, so the page starts in the phone's and changes over.
const FONTS = [["Companion Sans", "sans", 400], ["Companion Sans", "sans-bold", 700], ["Companion Serif", "serif-bold", 700]];
const FONTS_AFTER_MS = 600;

const fontsLoaded = new Promise((done) => setTimeout(done, FONTS_AFTER_MS)).then(async () => {
  const faces = FONTS.map(([family, file, weight]) => new FontFace(family, `url(/phone/fonts/${file}.ttf)`, { weight }));
  await Promise.allSettled(faces.map((face) => face.load()));
  guarded(() => faces.forEach((face) => document.fonts.add(face)));
});
