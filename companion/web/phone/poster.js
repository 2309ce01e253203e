// Draws the night's picture, as tables/poster.py lays it out, and offers it as a PNG. It is fetched only at the podium.
// The phone draws it, and not the server, because the phone has a font for every name that can be typed on it.

const font = (name, size) => `${name === "sans" ? 400 : 700} ${size}px ${familyOf(name)}`;
const familyOf = (name) => getComputedStyle(document.body).getPropertyValue(name === "serif-bold" ? "--serif" : "--sans");

async function artOf(name) {
  const image = Object.assign(new Image(), { src: `/phone/art/${name}.svg` });
  await image.decode();
  return image;
}

function box(pen, { x, y, width, height, fill, radius }) {
  const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  pen.beginPath();
  pen.moveTo(x + radius, y);
  corners.forEach((corner, at) => pen.arcTo(...corner, ...corners[(at + 1) % 4], radius));
  pen.fillStyle = fill;
  pen.fill();
}

function words(pen, { text, x, middle, width, size, ink, font: name, align }) {
  pen.font = font(name, size);
  pen.font = font(name, size * Math.min(1, width / pen.measureText(text).width));
  Object.assign(pen, { fillStyle: ink, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x + { left: 0, center: width / 2, right: width }[align], middle);
}

export async function drawPoster(holder) {
  const { file_name, width, height, scale, shapes } = JSON.parse(holder.dataset.poster);
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  // Otherwise letters are spaced as for the small size, and look uneven once scaled up.
  pen.textRendering = "geometricPrecision";
  for (const shape of shapes) {
    if ("text" in shape) words(pen, shape);
    else if (!shape.art) box(pen, shape);
    // Without the crown it is still worth having.
    else await artOf(shape.art).then((art) => pen.drawImage(art, shape.x, shape.y, shape.width, shape.height), console.warn);
  }
  // A long press saves an image to an iPhone's photos only if the address holds the image itself.
  const address = canvas.toDataURL("image/png");
  Object.assign(holder.querySelector("img"), { src: address, hidden: false });
  Object.assign(holder.querySelector("a"), { href: address, download: file_name, hidden: false });
}
